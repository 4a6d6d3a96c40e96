import { readdirSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { type Input, readInput } from '../files/input.js';
import { exists, isLink, realPath } from '../files/paths.js';
import type { Decision, Lang } from '../generated/core.js';
import type { SettingsScope } from '../settings/find.js';
import { escapeJson } from '../text/escape.js';
import { replaceFile, withLock } from './files.js';
import { findProjectStore, GUARDBEE_DIRECTORY, PROJECT_DIRECTORY } from './find.js';

const BASELINE_NAME = /^([\da-f]{16})\.json$/;
/** More than the largest list can grow to when it is stored. */
const MAX_STORED_BYTES = 2 ** 28;

export type StoreFlags = { baselineDir?: string; global?: boolean };

/** The part of any of the core's decisions that concerns the store. */
export type Writes = Pick<Decision, 'baseline' | 'pending' | 'clearsPending'>;

/** The texts that a decision was made on. */
export type ExpectedTexts = Pick<Writes, 'baseline' | 'pending'>;

/** A directory with a baseline for each server, and under `pending/` the lists that await approval. */
export class Store {
  constructor(
    readonly directory: string,
    /** The user's store takes nothing from the working directory, which may be untrusted. */
    readonly scope: SettingsScope,
  ) {}

  static open({ baselineDir, global }: StoreFlags): Store {
    const own = join(dataDirectory(), 'baselines');
    const directory = baselineDir ?? (global ? own : findProjectStore());
    return new Store(
      directory,
      global || realPath(directory) === realPath(own) ? 'user' : 'project',
    );
  }

  /** Where to look for a GuardBee baseline, in order. */
  withFallback(): Store[] {
    if (this.scope === 'user') return [this];
    // The printed `approve` command names the store, and may be run from any directory.
    const project = this.directory.endsWith(PROJECT_DIRECTORY)
      ? dirname(dirname(this.directory))
      : '';
    return [this, new Store(join(project, GUARDBEE_DIRECTORY), this.scope)];
  }

  baselineFile(id: string): string {
    return join(this.directory, `${id}.json`);
  }

  pendingFile(id: string): string {
    return join(this.directory, 'pending', `${id}.json`);
  }

  hasPending(id: string): boolean {
    const file = this.pendingFile(id);
    return exists(file) && !isLink(dirname(file));
  }

  /** Empty if there is a pending list that cannot be read. */
  async readPending(id: string): Promise<string | undefined> {
    const input = this.hasPending(id) ? await readStored(this.pendingFile(id), 'en') : undefined;
    return input && (input.ok ? input.text : '');
  }

  ids(): string[] {
    const names = exists(this.directory) ? readdirSync(this.directory) : [];
    return names.flatMap((name) => BASELINE_NAME.exec(name)?.[1] ?? []).sort();
  }

  /**
   * Writes, provided that the baseline's text is still as in `expected`. Returns false, having written
   * nothing, if another process has changed it: the decision must then be made again.
   * Invisible characters are stored as escapes, so that a code review shows them.
   */
  async commit(id: string, expected: ExpectedTexts, writes: Writes): Promise<boolean> {
    const [baselineFile, pendingFile] = [this.baselineFile(id), this.pendingFile(id)];
    if ((writes.baseline ?? writes.pending) === undefined && !writes.clearsPending) return true;
    return withLock(baselineFile, async () => {
      const current = await readStored(baselineFile, 'en');
      if (current?.ok === false || current?.text !== expected.baseline) return false;
      if (writes.baseline !== undefined) replaceFile(baselineFile, escapeJson(writes.baseline));
      if (writes.pending !== undefined) keepPending(pendingFile, escapeJson(writes.pending));
      else if (writes.clearsPending && (await this.readPending(id)) === expected.pending) {
        rmSync(pendingFile);
      }
      return true;
    });
  }
}

export function dataDirectory(): string {
  return envPaths('forecall', { suffix: '' }).data;
}

/** Undefined only if the file does not exist. A file that cannot be read is an error. */
export async function readStored(file: string, lang: Lang): Promise<Input | undefined> {
  return exists(file) ? readInput(resolve(file), { maxBytes: MAX_STORED_BYTES, lang }) : undefined;
}

function keepPending(file: string, text: string): void {
  if (isLink(dirname(file)))
    throw Object.assign(new Error('pending/ is a link'), { code: 'ELOOP' });
  replaceFile(file, text);
  const ignore = join(dirname(file), '.gitignore');
  if (!exists(ignore)) replaceFile(ignore, '*\n');
}
