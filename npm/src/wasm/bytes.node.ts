import { readFileSync } from 'node:fs';

/** Each host has its own version of this module: see `imports` in package.json. */
export function wasmBytes(): BufferSource {
  return readFileSync(new URL('forecall.wasm', import.meta.url));
}
