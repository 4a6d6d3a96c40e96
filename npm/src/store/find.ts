// Where a project keeps its baselines.
import { existsSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';

export const PROJECT_DIRECTORY = join('.forecall', 'baselines');
export const GUARDBEE_DIRECTORY = join('.guardbee', 'tool-baselines');

/** The nearest store, up to the repository's root. If there is none, it is the working directory's. */
export function findProjectStore(): string {
  for (let folder = process.cwd(); ; folder = dirname(folder)) {
    const has = (name: string) => existsSync(join(folder, name));
    if (has(PROJECT_DIRECTORY) || has(GUARDBEE_DIRECTORY))
      return relative('.', join(folder, PROJECT_DIRECTORY));
    if (has('.git') || dirname(folder) === folder) return PROJECT_DIRECTORY;
  }
}
