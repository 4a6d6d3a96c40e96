import { readFileSync } from 'node:fs';
import type { BuildOptions } from 'rolldown';

/** The entries that import nothing from Node. They differ in where `#wasm-bytes` leads. */
export function portableBundles(wasmFile: string): BuildOptions[] {
  const shared = { platform: 'neutral', transform: { target: 'es2022' } } as const;
  const inline = {
    ...shared,
    input: { inline: 'npm/src/index.ts' },
    resolve: { conditionNames: ['forecall-inline'] },
    transform: {
      ...shared.transform,
      define: {
        WASM_BASE64: JSON.stringify(readFileSync(wasmFile, 'base64')),
        // Only wasm-bindgen's own loader reads it, which is dropped, and CommonJS has none.
        'import.meta': '{}',
      },
    },
  };
  return [
    { ...shared, input: { browser: 'npm/src/browser.ts' }, output: { dir: 'dist', format: 'esm' } },
    { ...inline, output: { dir: 'dist', format: 'esm' } },
    { ...inline, output: { dir: 'dist', format: 'cjs', entryFileNames: '[name].cjs' } },
  ];
}
