/** The build puts the module here, in base64. */
declare const WASM_BASE64: string;

/** The inlined entry's version of `#wasm-bytes`. */
export function wasmBytes(): BufferSource {
  const binary = atob(WASM_BASE64);
  // `Uint8Array.from` with a callback takes many times as long as this loop.
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
