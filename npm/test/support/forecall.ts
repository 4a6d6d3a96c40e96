import { spawn, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
export const MANIFEST = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
export const BIN = join(ROOT, MANIFEST.bin.forecall);
export const EXAMPLE = 'examples/tools.json';
export const EXAMPLE_TEXT = readFileSync(join(ROOT, EXAMPLE), 'utf8');

/** Whatever terminal the tests run in, the command sees a plain one. */
const ENV = { ...process.env, COLUMNS: '100', FORCE_COLOR: undefined, NO_COLOR: undefined };

/** Runs the built command to its end. */
export function forecall(args, { env = {}, ...options } = {}) {
  const { status, stdout, stderr, error } = spawnSync(process.execPath, [BIN, ...args], {
    cwd: ROOT,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    env: { ...ENV, ...env },
    ...options,
  });
  if (error) throw error;
  return { status, stdout, stderr };
}

/** Starts the built command, for a test that works its pipes. */
export function startForecall(args) {
  const child = spawn(process.execPath, [BIN, ...args], { cwd: ROOT, env: ENV });
  onTestFinished(() => child.kill());
  return child;
}

/** A file that lasts until the end of the test. */
export function tempFile(content, name = 'tools.json') {
  const folder = mkdtempSync(join(tmpdir(), 'forecall-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/** A long list in which every tool has the same faults. */
export function manyTools(count) {
  const tools = Array.from({ length: count }, (_, index) => ({
    name: `delete_record_${index}`,
    description: index % 3 === 0 ? undefined : `Deletes record ${index}.`,
    inputSchema: { type: 'object', properties: { id: { type: 'string' } } },
  }));
  return JSON.stringify({ tools }, null, 2);
}
