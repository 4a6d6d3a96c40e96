// A server whose label is new may have been pinned under another. It is compared with that
// baseline until it has its own, and never replaces it.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { exists } from '../files/paths.js';
import type { Lang } from '../generated/core.js';
import { isObject } from '../mcp/json-text.js';
import { type Result, storeFailure } from './errors.js';
import { hiddenPackageTest } from './match.js';
import { dataDirectory, readStored, type Store } from './store.js';
import { storedLabels } from './stored-labels.js';

/** That the config's entry with `label` comes from the one labelled `from`. */
export interface Inheritance {
  label: string;
  from: string;
}

export const machineRecordFile = () => join(dataDirectory(), 'machine.json');
export const projectRecordFile = ({ directory }: Store) =>
  join(directory, 'configs', 'entries.json');

export function isInheritanceList(value: unknown): value is Inheritance[] {
  const isItem = (item: unknown) =>
    isObject(item) && typeof item.label === 'string' && typeof item.from === 'string';
  return Array.isArray(value) && value.every(isItem);
}

/** The labels whose baselines stand in for that of `label`, nearest first. */
export async function formerLabels(
  store: Store,
  label: string,
  lang: Lang,
): Promise<Result<{ labels: string[] }>> {
  const file = store.scope === 'user' ? machineRecordFile() : projectRecordFile(store);
  const parents = await readParents(file);
  if (!parents) return storeFailure({ code: 'damaged_record', file });
  // A set visits what is added to it on the way, and ends a cycle.
  const chain = new Set([label]);
  for (const child of chain) chain.add(parents.get(child) ?? child);
  const labels = [...chain].slice(1);

  const hidesPackage = hiddenPackageTest(label);
  if (!hidesPackage) return { ok: true, labels };
  const stored = await storedLabels(store, lang);
  if (!stored.ok) return stored;
  const ours = stored.labels.filter(({ kind }) => kind === 'baseline').map(({ label }) => label);
  return { ok: true, labels: [...labels, ...ours.filter(hidesPackage)] };
}

/** A run over many servers asks once for each. */
let last: { stamp: string; parents: Map<string, string> } | undefined;

async function readParents(file: string): Promise<Map<string, string> | undefined> {
  if (!exists(file)) return new Map();
  try {
    const { ino, size, ctimeMs } = statSync(file);
    const stamp = `${file} ${ino} ${size} ${ctimeMs}`;
    if (last?.stamp === stamp) return last.parents;
    const input = await readStored(file, 'en');
    const { inherits = [] } = input?.ok ? JSON.parse(input.text) : { inherits: null };
    if (!isInheritanceList(inherits)) return undefined;
    last = { stamp, parents: new Map(inherits.map(({ label, from }) => [label, from])) };
    return last.parents;
  } catch {
    return undefined;
  }
}
