import { randomBytes } from 'node:crypto';
import { lstatSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { dataDirectory } from '../files/data-directory.js';
import { type Input, readInput } from '../files/input.js';
import { replaceFile, withLock } from '../files/lock.js';
import { exists, isLink, namesIn, realPath } from '../files/paths.js';
import type { Decision, Lang } from '../generated/core.js';
import type { SettingsScope } from '../settings/find.js';
import { escapeJson } from '../text/escape.js';
import { findProjectStore, GUARDBEE_DIRECTORY, PROJECT_DIRECTORY } from './find.js';

const BASELINE_NAME = /^([\da-f]{16})\.json$/;
/** The newest list is `<id>.json`. An older one from another source is `<id>.<suffix>.json`. */
const PENDING_NAME = /^([\da-f]{16})(\.[\da-f]+)?\.json$/;
/** More than the largest list can grow to when it is stored. */
const MAX_STORED_BYTES = 2 ** 28;

export type StoreFlags = { baselineDir?: string; global?: boolean };

/** The part of any of the core's decisions that concerns the store. */
export type Writes = Pick<Decision, 'baseline' | 'pending' | 'obsoletePending'>;

export interface PendingFile {
  file: string;
  /** Empty if the file cannot be read. */
  text: string;
}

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

  /** The stores that a label may be in: the one that the flags name, or the project's and the user's. */
  static candidates(flags: StoreFlags): [Store, ...Store[]] {
    const first = Store.open(flags);
    const isOnly = flags.baselineDir !== undefined || first.scope === 'user';
    return isOnly ? [first] : [first, Store.open({ global: true })];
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

  /** Where a new pending list is written. */
  pendingFile(id: string): string {
    return join(this.directory, 'pending', `${id}.json`);
  }

  hasPending(id: string): boolean {
    return this.pendingFiles(id).length > 0;
  }

  /** A server's pending lists, newest first. */
  async readPending(id: string): Promise<PendingFile[]> {
    const files: PendingFile[] = [];
    for (const file of this.pendingFiles(id)) {
      const input = await readStored(file, 'en');
      if (input) files.push({ file, text: input.ok ? input.text : '' });
    }
    return files;
  }

  /** Newest first. */
  pendingFiles(id: string): string[] {
    const newest = this.pendingFile(id);
    const folder = dirname(newest);
    // A cloned repository could link `pending/` to the user's baselines, which have the same names.
    if (isLink(folder)) return [];
    const age = (file: string) => -(lstatSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0);
    const older = this.listPending()
      .filter((entry) => entry.id === id && entry.file !== newest)
      .map(({ file }) => file)
      .sort((a, b) => age(a) - age(b));
    return exists(newest) ? [newest, ...older] : older;
  }

  /** The pending lists of all servers. A folder that cannot be listed has none. */
  listPending(): { id: string; file: string }[] {
    const folder = join(this.directory, 'pending');
    return namesIn(folder).flatMap((name) => {
      const id = PENDING_NAME.exec(name)?.[1];
      return id ? [{ id, file: join(folder, name) }] : [];
    });
  }

  ids(): string[] {
    const names = exists(this.directory) ? readdirSync(this.directory) : [];
    return names.flatMap((name) => BASELINE_NAME.exec(name)?.[1] ?? []).sort();
  }

  /**
   * Writes, provided that the baseline's text is still `expectedText`. Returns false, having written
   * nothing, if another process has changed it: the decision must then be made again.
   * Invisible characters are stored as escapes, so that a code review shows them.
   */
  async commit(id: string, expectedText: string | undefined, writes: Writes): Promise<boolean> {
    const { baseline, pending, obsoletePending } = writes;
    const changesPending = pending !== undefined || obsoletePending.length > 0;
    if (baseline === undefined && !changesPending) return true;
    const file = this.baselineFile(id);
    return withLock(file, async () => {
      const current = await readStored(file, 'en');
      if (current?.ok === false || current?.text !== expectedText) return false;
      if (baseline !== undefined) replaceFile(file, escapeJson(baseline));
      if (changesPending) await this.updatePending(id, writes);
      return true;
    });
  }

  /** Removes a baseline with its pending lists, which would otherwise keep its server blocked. */
  remove(id: string): Promise<void> {
    const baseline = this.baselineFile(id);
    return withLock(baseline, async () => {
      for (const file of [baseline, ...this.pendingFiles(id)]) rmSync(file, { force: true });
    });
  }

  /** Lists are removed by their text, so one that another process has just written stays. */
  private async updatePending(id: string, { pending, obsoletePending }: Writes): Promise<void> {
    const text = pending && escapeJson(pending);
    const obsolete = (await this.readPending(id))
      .filter((old) => old.text === text || obsoletePending.includes(old.text))
      .map(({ file }) => file);
    const newest = this.pendingFile(id);
    if (text) {
      if (this.pendingFiles(id).includes(newest) && !obsolete.includes(newest)) {
        renameSync(newest, this.pendingFile(`${id}.${randomBytes(4).toString('hex')}`));
      }
      writePending(newest, text);
    }
    for (const file of obsolete) if (!text || file !== newest) rmSync(file);
  }
}

/** Undefined only if the file does not exist. A file that cannot be read is an error. */
export async function readStored(file: string, lang: Lang): Promise<Input | undefined> {
  return exists(file) ? readInput(resolve(file), { maxBytes: MAX_STORED_BYTES, lang }) : undefined;
}

function writePending(file: string, text: string): void {
  if (isLink(dirname(file)))
    throw Object.assign(new Error('pending/ is a link'), { code: 'ELOOP' });
  replaceFile(file, text);
  const ignore = join(dirname(file), '.gitignore');
  if (!exists(ignore)) replaceFile(ignore, '*\n');
}
