import { setFlagsFromString } from 'node:v8';
import { wasmBytes as readWasm } from '../wasm/bytes.node.js';

let isLongRunning = false;

/** Leaves V8 at its defaults, for a command that runs until it is stopped. Call it before the core loads. */
export function markLongRunning(): void {
  isLongRunning = true;
}

/** The command's version of `#wasm-bytes`. Unlike the library, it may tune the whole process. */
export function wasmBytes(): BufferSource {
  // Even on 6 MB, a command ends before optimised code would pay for its compilation, which Node
  // waits for at exit. With this budget, only a function that has run for about a second is optimised.
  // Lazy validation skips the many functions that a command never calls.
  // The flags are set this late because, once one changes, Node's own modules load without their cache.
  if (!isLongRunning) setFlagsFromString('--wasm-tiering-budget=2000000000 --wasm-lazy-validation');
  return readWasm();
}
