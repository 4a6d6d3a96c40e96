// Takes a fresh clone to a working build, and is quick when nothing changed.
// It runs before any package is installed, so it imports only Node.
// It prints one line to stderr for each step, and a step's own output only if that step fails.
import { spawnSync } from 'node:child_process';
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

function installPackages() {
  console.error('setup: installing npm packages');
  // Without --ignore-scripts, `prepare` would start this script again.
  const command = 'npm ci --ignore-scripts --include=dev --no-audit --no-fund';
  const { status, stdout, stderr } = spawnSync(command, { shell: true, encoding: 'utf8' });
  if (status !== 0) throw new Error(`\`${command}\` failed:\n${stdout}${stderr}`);
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

try {
  if (!packagesMatchLockfile()) installPackages();
  const { register } = await import('tsx/esm/api');
  register();
  const { build } = await import('./build/index.js');
  await build();
} catch (error) {
  console.error(`setup: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 2;
}
