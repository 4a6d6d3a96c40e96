import { setFlagsFromString } from 'node:v8';
import { wasmBytes as readWasm } from '../wasm/bytes.node.js';

/** The command's version of `#wasm-bytes`. Unlike the library, it may tune the whole process. */
export function wasmBytes(): BufferSource {
  // Even on 6 MB, a run is over before V8's optimiser pays for itself, and Node waits for it at exit.
  // The budget keeps it for a function that has run for about a second.
  // A run calls few of the functions, and each is validated then.
  // This comes as late as it can: once a flag changes, Node's own modules load without their cache.
  setFlagsFromString('--wasm-tiering-budget=2000000000 --wasm-lazy-validation');
  return readWasm();
}
