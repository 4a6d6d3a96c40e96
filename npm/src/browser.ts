// `forecall/browser`: the library, with the WebAssembly module as a file of its own.
export * from './index.js';
export { load } from './wasm/bytes.browser.js';
