// Every write to a file. Each one either finishes, or throws and leaves the file as it was.
import { randomUUID } from 'node:crypto';
import {
  chmodSync,
  chownSync,
  fstatSync,
  ftruncateSync,
  renameSync,
  rmSync,
  type Stats,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { dirname, join } from 'node:path';

/** What Windows says while a reader, an indexer or a virus scanner has either file open. */
const IN_USE = ['EPERM', 'EACCES', 'EBUSY'];
const RENAME_DELAYS_MS = [10, 20, 40, 80, 160, 320, 640, 1280];

interface ReplaceOptions {
  mode?: number;
  /** The old file, whose permissions and owner the new one takes over. */
  like?: Stats;
  /** The caller holds the file's lock, so the temporary file can have a fixed name, and none pile up. */
  isLocked?: boolean;
}

/**
 * Whoever reads `file` sees all of its old text or all of the new. A symbolic link is replaced and
 * never followed, since a cloned repository can point one anywhere.
 */
export function replaceAtomically(
  file: string,
  text: string | Uint8Array,
  options: ReplaceOptions = {},
): void {
  const { like, mode = like?.mode, isLocked } = options;
  const temporary = isLocked ? `${file}.tmp` : join(dirname(file), `.forecall-${randomUUID()}.tmp`);
  rmSync(temporary, { force: true });
  try {
    writeFileSync(temporary, text, { flag: 'wx', flush: true, mode });
    if (like) copyAccess(temporary, like);
    rename(temporary, file);
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** Appends all of `text` or none, so that the next record does not continue half a line. */
export function appendAtomically(descriptor: number, text: string): void {
  const bytes = Buffer.from(text);
  let written = 0;
  try {
    while (written < bytes.length) written += writeSync(descriptor, bytes, written);
  } catch (error) {
    const stats = fstatSync(descriptor);
    if (written > 0 && stats.isFile()) ftruncateSync(descriptor, stats.size - written);
    throw error;
  }
}

function copyAccess(file: string, { mode, uid, gid }: Stats): void {
  try {
    chmodSync(file, mode);
    chownSync(file, uid, gid);
  } catch {
    // Only root can give a file away, and some file systems have no permissions.
  }
}

function rename(from: string, to: string): void {
  for (const delay of process.platform === 'win32' ? RENAME_DELAYS_MS : []) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      if (!IN_USE.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delay);
    }
  }
  renameSync(from, to);
}
