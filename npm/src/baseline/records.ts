// The files that say which config entry has which label: `machine.json` for the user's store, and
// `configs/entries.json` for a project's. `discovery/` writes them.
import { join } from 'node:path';
import { dataDirectory } from '../files/data-directory.js';
import { isObject } from '../mcp/json-text.js';
import { type Result, storeFailure } from './errors.js';
import { readStored, type Store } from './store.js';

/** Says that the entry labelled `label` was once labelled `from`, or is a copy of that entry. */
export interface Inheritance {
  label: string;
  from: string;
}

/** What both files record of an entry. */
export interface RecordedEntry {
  label: string;
  /** The label that its command or URL has when it is typed on the command line. */
  target?: string;
}

export const machineRecordFile = () => join(dataDirectory(), 'machine.json');
export const projectRecordFile = ({ directory }: Store) =>
  join(directory, 'configs', 'entries.json');

export const isString = (value: unknown) => typeof value === 'string';

export function isListOf(value: unknown, isItem: (item: Record<string, unknown>) => boolean) {
  return Array.isArray(value) && value.every((item) => isObject(item) && isItem(item));
}

export function isInheritanceList(value: unknown): boolean {
  return isListOf(value, ({ label, from }) => isString(label) && isString(from));
}

export function isRecordedEntry({ label, target = '' }: Record<string, unknown>): boolean {
  return isString(label) && isString(target);
}

/** `record` is absent if the file does not exist. */
export async function readRecordFile<Content>(
  file: string,
  isValid: (root: Record<string, unknown>) => boolean,
): Promise<Result<{ record?: Content }>> {
  const input = await readStored(file, 'en');
  if (!input) return { ok: true };
  const damaged = storeFailure({ code: 'damaged_record', file });
  if (!input.ok) return damaged;
  try {
    const record = JSON.parse(input.text);
    return isValid(record) ? { ok: true, record } : damaged;
  } catch {
    return damaged;
  }
}
