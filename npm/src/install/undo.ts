// What `--install` changed in one config, kept beside its backups.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { replaceAtomically } from '../files/write.js';

const FILE_NAME = 'undo.json';
const FIELDS = z.record(z.string(), z.unknown());
/** An entry before and after it was wrapped, and the part of the text that changed. */
const UNDO = z.object({ original: FIELDS, wrapped: FIELDS, before: z.string(), after: z.string() });
const UNDO_FILE = z.object({ version: z.literal(1), entries: z.record(z.string(), UNDO) });

export type Undo = z.infer<typeof UNDO>;

/** By each entry's path, as JSON. */
export function readUndos(folder: string): Map<string, Undo> {
  try {
    const { entries } = UNDO_FILE.parse(JSON.parse(readFileSync(join(folder, FILE_NAME), 'utf8')));
    return new Map(Object.entries(entries));
  } catch {
    // Without a record, an entry is unwrapped from its own arguments.
    return new Map();
  }
}

export function writeUndos(folder: string, undos: Map<string, Undo>): void {
  const file = join(folder, FILE_NAME);
  const text = JSON.stringify({ version: 1, entries: Object.fromEntries(undos) });
  if (undos.size === 0) rmSync(file, { force: true });
  else replaceAtomically(file, text, { mode: 0o600 });
}
