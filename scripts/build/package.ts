import { chmodSync, copyFileSync, writeFileSync } from 'node:fs';
import { portableBundles } from './portable.js';
import { run } from './shell.js';
import type { Step } from './step.js';

/** The library's entries: each becomes dist/NAME.js and dist/NAME.cjs, with types. */
const LIBRARY = { index: 'npm/src/index.ts' };
const WASM_FILE = 'wasm/pkg/forecall_wasm_bg.wasm';

export const packageStep: Step = {
  activity: 'bundling the command and the library',
  inputs: [
    'npm/src',
    'wasm/pkg',
    'package.json',
    'package-lock.json',
    'tsconfig.json',
    'tsconfig.types.json',
    'scripts/build/package.ts',
    'scripts/build/portable.ts',
  ],
  output: 'dist',
  async run() {
    await bundle();
    chmodSync('dist/cli.cjs', 0o755);
    copyFileSync(WASM_FILE, 'dist/forecall.wasm');
    writeDeclarations();
  },
};

/** Every bundle sits directly in dist/, beside the one .wasm file that they all load. */
async function bundle(): Promise<void> {
  const { build } = await import('rolldown');
  const shared = { platform: 'node', transform: { target: 'node20' } } as const;
  await build([
    ...portableBundles(WASM_FILE),
    { ...shared, input: LIBRARY, output: { dir: 'dist', format: 'esm' } },
    {
      ...shared,
      input: LIBRARY,
      output: { dir: 'dist', format: 'cjs', entryFileNames: '[name].cjs' },
    },
    {
      ...shared,
      input: { cli: 'npm/src/cli/main.ts' },
      // jsonc-parser's `main` hides its imports from bundlers.
      resolve: {
        conditionNames: ['forecall-cli', 'node', 'default'],
        mainFields: ['module', 'main'],
      },
      // CommonJS, because Node starts it sooner than ES modules.
      output: {
        dir: 'dist',
        format: 'cjs',
        strict: true,
        comments: { legal: true, jsdoc: false, annotation: false },
        entryFileNames: '[name].cjs',
        chunkFileNames: 'cli-[name].cjs',
      },
    },
  ]);
}

/** One set of declarations, marked as CommonJS so that both module systems can re-export it. */
function writeDeclarations(): void {
  run(process.execPath, ['node_modules/typescript/bin/tsc', '--project', 'tsconfig.types.json']);
  writeFileSync('dist/types/package.json', '{ "type": "commonjs" }\n');
  for (const name of Object.keys(LIBRARY)) {
    for (const extension of ['d.ts', 'd.cts']) {
      writeFileSync(`dist/${name}.${extension}`, `export * from './types/${name}.js';\n`);
    }
  }
  writeFileSync('dist/browser.d.ts', "export * from './types/browser.js';\n");
}
