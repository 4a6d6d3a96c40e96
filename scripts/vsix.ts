// Builds the extension into vscode/forecall.vsix, from a library that is already built.
import { execSync } from 'node:child_process';
import { copyFileSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';

const SHIPPED = ['LICENSE', 'dist/THIRD-PARTY-LICENSES.txt', 'forecall.schema.json'];

await build({
  input: 'vscode/src/extension.ts',
  tsconfig: false,
  resolve: { alias: { 'forecall/inline': fileURLToPath(import.meta.resolve('forecall/inline')) } },
  external: ['vscode'],
  platform: 'browser',
  output: { dir: 'vscode/dist', cleanDir: true, format: 'cjs', entryFileNames: '[name].cjs' },
});
for (const file of SHIPPED) copyFileSync(file, `vscode/dist/${basename(file)}`);

// vsce has a lock file of its own, so that nobody else waits for its hundreds of packages.
const inExtension = (command: string) => execSync(command, { cwd: 'vscode', stdio: 'inherit' });
inExtension('npm ci --ignore-scripts --include=dev --prefer-offline --no-audit --no-fund');
inExtension(
  'npx --no -- vsce package --no-dependencies --skip-license --allow-missing-repository --out forecall.vsix',
);
