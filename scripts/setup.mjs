// Takes a fresh clone to a working build, and is quick when nothing changed.
// It runs before any package is installed, so it imports only Node.
// Stdout is left to the command that follows.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** @param {string} path */
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

function packagesMatchLockfile() {
  /** @type {Record<string, { version: string, optional?: boolean }>} */
  const locked = readJson('package-lock.json').packages;
  return Object.entries(locked).every(([folder, { version, optional }]) => {
    if (!folder.startsWith('node_modules/')) return true;
    const manifest = `${folder}/package.json`;
    return existsSync(manifest) ? readJson(manifest).version === version : optional;
  });
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

try {
  if (!packagesMatchLockfile()) {
    console.error('setup: installing npm packages');
    // Without --ignore-scripts, `prepare` would start this script again.
    execSync('npm ci --ignore-scripts --include=dev --no-audit --no-fund', {
      stdio: ['ignore', process.stderr, process.stderr],
    });
  }
  const { register } = await import('tsx/esm/api');
  register();
  const { build } = await import('./build/index.js');
  await build();
} catch (error) {
  console.error(`setup: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 2;
}
