// Where a project keeps its baselines.
import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { foldersToRepositoryRoot } from '../files/repository.js';

export const PROJECT_DIRECTORY = join('.forecall', 'baselines');
export const GUARDBEE_DIRECTORY = join('.guardbee', 'tool-baselines');

/** The nearest folder that has a store, up to the repository's root; else the working directory. */
export function findProject(): string {
  const hasStore = (folder: string) =>
    [PROJECT_DIRECTORY, GUARDBEE_DIRECTORY].some((name) => existsSync(join(folder, name)));
  return foldersToRepositoryRoot().find(hasStore) ?? process.cwd();
}

export function findProjectStore(): string {
  return relative('.', join(findProject(), PROJECT_DIRECTORY));
}
