import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

/** `start` and the folders above it, nearest first, but none above the root of a repository. */
export function foldersUpwards(start = process.cwd()): string[] {
  const folder = resolve(start);
  const isLast = isRepositoryRoot(folder) || dirname(folder) === folder;
  return isLast ? [folder] : [folder, ...foldersUpwards(dirname(folder))];
}

/**
 * `start` and the folders above it, nearest first, up to the root of its repository.
 * Outside a repository there is only `start`: a folder above it may belong to anyone.
 */
export function foldersToRepositoryRoot(start = process.cwd()): string[] {
  const folders = foldersUpwards(start);
  return folders.some(isRepositoryRoot) ? folders : folders.slice(0, 1);
}

/** In a worktree or a submodule, `.git` is a file. */
function isRepositoryRoot(folder: string): boolean {
  return existsSync(join(folder, '.git'));
}
