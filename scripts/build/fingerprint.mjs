// JavaScript, because the Action uses it before any package is installed.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

/**
 * Hashes the names and contents of files and folders, and not their times, which a checkout changes.
 * @param {string[]} paths
 * @param {string[]} excluded
 */
export function fingerprint(paths, excluded = []) {
  /** @type {(path: string) => string[]} */
  const filesAt = (path) => {
    if (excluded.includes(path)) return [];
    if (!statSync(path).isDirectory()) return [path];
    return readdirSync(path).flatMap((name) => filesAt(join(path, name)));
  };
  const hash = createHash('sha256');
  for (const file of paths.flatMap(filesAt).sort()) {
    hash.update(`${file}\0`).update(readFileSync(file)).update('\0');
  }
  return hash.digest('hex');
}
