import { readFileSync } from 'node:fs';
import type { BuildOptions } from 'rolldown';

/** The entries that import nothing from Node. They differ in where `#wasm-bytes` leads. */
export function portableBundles(wasmFile: string): BuildOptions[] {
  const inline: BuildOptions = {
    input: { inline: 'npm/src/index.ts' },
    resolve: { conditionNames: ['forecall-inline'] },
  };
  const base64 = JSON.stringify(readFileSync(wasmFile, 'base64'));
  return [
    ...bothFormats({ input: { browser: 'npm/src/browser.ts' } }),
    ...bothFormats(inline, { WASM_BASE64: base64 }),
  ];
}

function bothFormats(entry: BuildOptions, define: Record<string, string> = {}): BuildOptions[] {
  const shared = { ...entry, platform: 'neutral' } as const;
  const target = 'es2022';
  return [
    { ...shared, transform: { target, define }, output: { dir: 'dist', format: 'esm' } },
    {
      ...shared,
      transform: { target, define: { ...define, 'import.meta': '{}' } },
      output: { dir: 'dist', format: 'cjs', entryFileNames: '[name].cjs' },
    },
  ];
}
