import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

/**
 * `start` and the folders above it, nearest first, up to the root of its repository.
 * Outside a repository there is only `start`: a folder above it may belong to anyone.
 */
export function foldersToRepositoryRoot(start = process.cwd()): string[] {
  const folders: string[] = [];
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    folders.push(folder);
    // In a worktree or a submodule, `.git` is a file.
    if (existsSync(join(folder, '.git'))) return folders;
    if (dirname(folder) === folder) return folders.slice(0, 1);
  }
}
