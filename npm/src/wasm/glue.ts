// All that wasm-bindgen wrote but its default export, a loader that would bring `fetch` with it.
export * from '../../../wasm/pkg/forecall_wasm.js';
