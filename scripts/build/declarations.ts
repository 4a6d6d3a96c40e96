import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { run } from './process.js';

const FOLDER = 'dist/types';
const RELATIVE_IMPORT = /(?:from |import\()['"](\.[^'"]+)\.js['"]/g;

/**
 * One set of declarations, marked as CommonJS so that both module systems can re-export it.
 * `entries` maps each name in dist/ to the module of npm/src that it is built from.
 */
export async function writeDeclarations(entries: Record<string, string>): Promise<void> {
  await run(process.execPath, [
    'node_modules/typescript/bin/tsc',
    '--project',
    'tsconfig.types.json',
  ]);
  keepReachable(Object.values(entries).map((module) => join(FOLDER, `${module}.d.ts`)));
  writeFileSync(`${FOLDER}/package.json`, '{ "type": "commonjs" }\n');
  for (const [name, module] of Object.entries(entries)) {
    for (const extension of ['d.ts', 'd.cts']) {
      writeFileSync(`dist/${name}.${extension}`, `export * from './types/${module}.js';\n`);
    }
  }
}

/** tsc also declares every private module, with types from packages that users do not have. */
function keepReachable(roots: string[]): void {
  // Iterating over a set also visits what is added meanwhile.
  const reachable = new Set(roots);
  for (const file of reachable) {
    for (const [, path] of readFileSync(file, 'utf8').matchAll(RELATIVE_IMPORT)) {
      reachable.add(join(dirname(file), `${path}.d.ts`));
    }
  }
  for (const name of readdirSync(FOLDER, { recursive: true, encoding: 'utf8' })) {
    const path = join(FOLDER, name);
    if (statSync(path).isFile() && !reachable.has(path)) rmSync(path);
  }
}
