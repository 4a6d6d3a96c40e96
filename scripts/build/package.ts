import { chmodSync, copyFileSync, writeFileSync } from 'node:fs';
import type { OutputOptions } from 'rolldown';
import { writeDeclarations } from './declarations.js';
import { thirdPartyLicences } from './licences.js';
import { portableBundles } from './portable.js';
import type { Step } from './step.js';

/** The library's entries for Node: each becomes dist/NAME.js and dist/NAME.cjs. */
const LIBRARY = { index: 'npm/src/index.ts', node: 'npm/src/node.ts' };
const WASM_FILE = 'wasm/pkg/forecall_wasm_bg.wasm';

export const packageStep: Step = {
  description: 'bundling the command and the library',
  inputs: [
    'npm/src',
    'wasm/pkg',
    'package.json',
    'package-lock.json',
    'tsconfig.json',
    'tsconfig.types.json',
    'scripts/build/declarations.ts',
    'scripts/build/licences.ts',
    'scripts/build/package.ts',
    'scripts/build/portable.ts',
  ],
  output: 'dist',
  async run() {
    const modules = await bundle();
    chmodSync('dist/cli.cjs', 0o755);
    copyFileSync(WASM_FILE, 'dist/forecall.wasm');
    await writeDeclarations({ index: 'index', inline: 'index', browser: 'browser', node: 'node' });
    writeFileSync('dist/THIRD-PARTY-LICENSES.txt', thirdPartyLicences(modules));
  },
};

/**
 * Every bundle sits directly in dist/, beside the one .wasm file that they all load.
 * Returns the paths of the modules that went into them.
 */
async function bundle(): Promise<string[]> {
  const { build } = await import('rolldown');
  // jsonc-parser's `main` hides its imports from bundlers.
  const resolve = { mainFields: ['module', 'main'] };
  const shared = { platform: 'node', transform: { target: 'node20' }, resolve } as const;
  const output = (format: 'esm' | 'cjs', chunkPrefix: string): OutputOptions => {
    const extension = format === 'esm' ? 'js' : 'cjs';
    return {
      dir: 'dist',
      format,
      strict: format === 'cjs',
      comments: { legal: true, jsdoc: false, annotation: false },
      entryFileNames: `[name].${extension}`,
      chunkFileNames: `${chunkPrefix}-[name].${extension}`,
    };
  };
  const built = await build([
    ...portableBundles(WASM_FILE),
    { ...shared, input: LIBRARY, output: output('esm', 'lib') },
    { ...shared, input: LIBRARY, output: output('cjs', 'lib') },
    {
      ...shared,
      input: { cli: 'npm/src/cli/main.ts' },
      resolve: { ...resolve, conditionNames: ['forecall-cli', 'node', 'default'] },
      // CommonJS, because Node starts it sooner than ES modules.
      output: output('cjs', 'cli'),
    },
  ]);
  return built
    .flatMap(({ output }) => output)
    .flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
}
