let compiled: WebAssembly.Module | undefined;

/**
 * Fetches and compiles the core. Await it once, and every other function is synchronous.
 * `source` is the address or the bytes of `forecall/forecall.wasm`. Without it, the file is taken
 * from beside this module, where bundlers that follow `new URL` find it too. CommonJS cannot say
 * where a module is, so there `source` is needed.
 */
export async function load(source?: string | URL | BufferSource): Promise<void> {
  if (compiled) return;
  const wasm = source ?? new URL('./forecall.wasm', import.meta.url);
  const isAddress = typeof wasm === 'string' || wasm instanceof URL;
  compiled = await WebAssembly.compile(isAddress ? await download(wasm) : wasm);
}

async function download(address: string | URL): Promise<ArrayBuffer> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`Cannot load ${address}: HTTP ${response.status}.`);
  return response.arrayBuffer();
}

/** The browser entry's version of `#wasm-bytes`. */
export function wasmBytes(): WebAssembly.Module {
  if (compiled) return compiled;
  throw new Error('Call `await load()` first, or import from forecall/inline, which needs none.');
}
