// Locks and replaces the files that several processes share.
import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { noteLostWrite } from './lost-writes.js';
import { replaceAtomically } from './write.js';

/** A lock this old was left by a process that was killed. */
const STALE_LOCK_MS = 10_000;
const LOCK_POLL_MS = 25;
/** A check can go on in a read-only store, but these always make the command fail. */
const OUT_OF_SPACE = ['ENOSPC', 'EDQUOT', 'EFBIG'];

/** Creates the file's directory if need be. Call it under the file's lock. */
export function replaceFile(file: string, text: string, mode?: number): void {
  mkdirSync(dirname(file), { recursive: true });
  replaceAtomically(file, text, { mode, isLocked: true });
}

/** Runs `work` while no other process holds the lock of `file`, which need not exist. */
export async function withLock<Value>(file: string, work: () => Promise<Value>): Promise<Value> {
  try {
    const release = await acquireLock(file);
    return await work().finally(release);
  } catch (error) {
    if (OUT_OF_SPACE.includes((error as NodeJS.ErrnoException).code ?? '')) noteLostWrite();
    throw error;
  }
}

async function acquireLock(file: string): Promise<() => Promise<void>> {
  const { lock } = await import('proper-lockfile');
  mkdirSync(dirname(file), { recursive: true });
  const deadline = Date.now() + 3 * STALE_LOCK_MS;
  while (true) {
    // The library's own retries would also wait on a directory that is read-only.
    const release = await lock(file, { realpath: false, stale: STALE_LOCK_MS }).catch((error) => {
      if (error.code !== 'ELOCKED' || Date.now() > deadline) throw error;
    });
    if (release) return release;
    await sleep(LOCK_POLL_MS);
  }
}
