// How the store's files are read and replaced.
import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** A lock this old was left by a process that was killed. */
const STALE_LOCK_MS = 10_000;
const LOCK_POLL_MS = 25;

/**
 * Whoever reads `file` sees all of its old text or all of the new. Call it under the file's lock.
 * write-file-atomic would keep a write that a full disk cut short, and would write through a
 * symbolic link, which a cloned repository can point anywhere.
 */
export function replaceFile(file: string, text: string, mode?: number): void {
  const draft = `${file}.tmp`;
  mkdirSync(dirname(file), { recursive: true });
  rmSync(draft, { force: true });
  try {
    writeFileSync(draft, text, { flag: 'wx', flush: true, mode });
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Runs `work` while no other process holds the lock of `file`, which need not exist. */
export async function withLock<Value>(file: string, work: () => Promise<Value>): Promise<Value> {
  const { lock } = await import('proper-lockfile');
  mkdirSync(dirname(file), { recursive: true });
  const deadline = Date.now() + 3 * STALE_LOCK_MS;
  while (true) {
    // The library's own retries would also wait on a directory that is read-only.
    const release = await lock(file, { realpath: false, stale: STALE_LOCK_MS }).catch((error) => {
      if (error.code !== 'ELOCKED' || Date.now() > deadline) throw error;
    });
    if (release) return work().finally(release);
    await sleep(LOCK_POLL_MS);
  }
}
