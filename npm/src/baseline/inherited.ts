// A server whose label has no baseline may have been pinned under another label. It is compared
// with that baseline until it has its own, and never replaces it.

import { fileStamp } from '../files/paths.js';
import type { Lang } from '../generated/core.js';
import type { Result } from './errors.js';
import { originOf } from './label.js';
import { hiddenPackageTest, matchDefaultLabel } from './match.js';
import {
  type Inheritance,
  isInheritanceList,
  isListOf,
  isRecordedEntry,
  machineRecordFile,
  projectRecordFile,
  type RecordedEntry,
  readRecordFile,
} from './records.js';
import type { Store } from './store.js';
import { labelsOf, storedLabels } from './stored-labels.js';

interface EntryIndex {
  /** From a label to the label that it inherits from. */
  parents: Map<string, string>;
  /** From an entry's label to the default label of its command or URL. */
  targets: Map<string, string>;
}

/** The labels whose baselines can stand in for that of `label`, best first. */
export async function fallbackLabels(
  store: Store,
  label: string,
  lang: Lang,
): Promise<Result<{ labels: string[] }>> {
  const index = await readIndex(store);
  if (!index.ok) return index;
  const { parents, targets } = index;
  const origin = originOf(store);

  // A typed command falls back on the config entries that run it.
  const labels = new Set([label]);
  if (!targets.has(label)) {
    const match = matchDefaultLabel(label, [...targets.values()], origin);
    for (const [entry, target] of targets) if (target === match) labels.add(entry);
  }
  // A set also visits what is added during the loop, and a cycle adds nothing.
  for (const child of labels) labels.add(parents.get(child) ?? child);

  // An entry falls back on the baseline of its command. So does a package on one that hides its name.
  const commands = [...labels].flatMap((entry) => targets.get(entry) ?? []);
  const hidesPackage = hiddenPackageTest(label);
  if (commands.length > 0 || hidesPackage) {
    const stored = await storedLabels(store, lang);
    if (!stored.ok) return stored;
    const typed = labelsOf(stored.labels, 'baseline').filter((other) => !targets.has(other));
    for (const command of commands) labels.add(matchDefaultLabel(command, typed, origin) ?? label);
    for (const other of typed) if (hidesPackage?.(other)) labels.add(other);
  }
  return { ok: true, labels: [...labels].slice(1) };
}

/** A run over many servers would otherwise parse the record once for each. */
let cache: { key: string; index: EntryIndex } | undefined;

async function readIndex(store: Store): Promise<Result<EntryIndex>> {
  const file = store.scope === 'user' ? machineRecordFile() : projectRecordFile(store);
  const key = `${file} ${fileStamp(file)}`;
  if (cache?.key === key) return { ok: true, ...cache.index };

  const read = await readRecordFile<{
    inherits?: Inheritance[];
    claims?: RecordedEntry[];
    entries?: RecordedEntry[];
  }>(
    file,
    ({ inherits = [], claims = [], entries = claims }) =>
      isInheritanceList(inherits) && isListOf(entries, isRecordedEntry),
  );
  if (!read.ok) return read;
  const { inherits = [], claims = [], entries = claims } = read.record ?? {};
  const index = {
    parents: new Map(inherits.map(({ label, from }) => [label, from])),
    // The current claims come first in the file, and the last pair with a key wins.
    targets: new Map(
      entries.toReversed().flatMap(({ label, target }) => (target ? [[label, target]] : [])),
    ),
  };
  cache = { key, index };
  return { ok: true, ...index };
}
