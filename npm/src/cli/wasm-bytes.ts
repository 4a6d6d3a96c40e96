import { setFlagsFromString } from 'node:v8';
import { wasmBytes as readWasm } from '../wasm/bytes.node.js';

/** The command's version of `#wasm-bytes`. Unlike the library, it may tune the whole process. */
export function wasmBytes(): BufferSource {
  // A run is over before V8's optimiser pays for itself, so keep it for code that is really hot.
  // This comes as late as it can: once a flag changes, Node's own modules load without their cache.
  setFlagsFromString('--wasm-tiering-budget=100000000');
  return readWasm();
}
