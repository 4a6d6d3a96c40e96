// What a project's store remembers about the entries of its configs, so that a renamed entry meets
// its pin on any machine. The file is committed: it holds no secret, and no digest of one.
import { lstatSync } from 'node:fs';
import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { hasBaseline } from '../baseline/baselines.js';
import { type Result, storeFailure, systemErrorCode } from '../baseline/errors.js';
import { labelPath, type Origin, originOf, typedLabel } from '../baseline/label.js';
import { matchDefaultLabel, programOf } from '../baseline/match.js';
import {
  type Inheritance,
  isInheritanceList,
  isListOf,
  isString,
  projectRecordFile,
  type RecordedEntry,
  readRecordFile,
} from '../baseline/records.js';
import type { Store } from '../baseline/store.js';
import { labelsOf, storedLabels } from '../baseline/stored-labels.js';
import { replaceFile, withLock } from '../files/lock.js';
import { exists } from '../files/paths.js';
import { toJson } from '../text/escape.js';
import type { ConfiguredServer } from './servers.js';
import { versionlessDefinitionOf } from './traits.js';

const FORMAT_VERSION = 1;

interface Entry extends RecordedEntry {
  /** The config's path, from the project's root. */
  config: string;
  /** As `programOf` gives it. */
  program: string;
}

interface ProjectRecord {
  formatVersion: typeof FORMAT_VERSION;
  entries: Entry[];
  inherits: Inheritance[];
}

/**
 * Records those of a config's servers that have a baseline or inherit one. Call it before they are
 * checked, and again after. The user's store has `machine.json` instead.
 */
export async function recordEntries(
  store: Store,
  servers: ConfiguredServer[],
): Promise<Result<object>> {
  if (store.scope === 'user' || servers.length === 0) return { ok: true };
  const file = projectRecordFile(store);
  const revised = async (): Promise<Result<{ next?: ProjectRecord; hasNewFallback?: boolean }>> => {
    const read = await readRecord(file);
    if (!read.ok) return read;
    const { record } = read;
    const stored = await storedLabels(store, 'en');
    const pinnedLabels = stored.ok ? labelsOf(stored.labels, 'baseline') : [];
    const next = revise(record, servers, store, pinnedLabels);
    const hasNewFallback = next.entries
      .slice(record.entries.length)
      .some(({ label }) => !hasBaseline(store, label));
    return isDeepStrictEqual(next, record) ? { ok: true } : { ok: true, next, hasNewFallback };
  };
  const first = await revised();
  if (!first.ok || !first.next) return first;
  try {
    return await withLock(file, async () => {
      const result = await revised();
      if (result.ok && result.next) replaceFile(file, `${toJson(result.next)}\n`);
      return result;
    });
  } catch (thrown) {
    const reason = systemErrorCode(thrown);
    // A read-only store can be checked against, unless a renamed entry would then miss its pin.
    return first.hasNewFallback
      ? storeFailure({ code: 'cannot_store', directory: store.directory, reason })
      : { ok: true };
  }
}

function revise(
  record: ProjectRecord,
  servers: ConfiguredServer[],
  store: Store,
  pinnedLabels: string[],
): ProjectRecord {
  const origin = originOf(store);
  const present = servers.flatMap((server) => describe(server, origin) ?? []);
  const labels = new Set(servers.map(({ label }) => label));
  const others = record.entries.filter(({ label }) => !labels.has(label));
  const inheriting = new Set(record.inherits.map(({ label }) => label));
  const isPinned = ({ label }: { label: string }) =>
    inheriting.has(label) || hasBaseline(store, label);
  const pinned = present.filter(({ entry }) => isPinned(entry));

  const inherits = present
    .filter(({ entry }) => !isPinned(entry))
    .flatMap(({ entry: { label, config, program }, versionless }) => {
      const former = others.filter((other) => other.program === program && isPinned(other));
      // In order: renamed in this config; a copy of another entry but for versions; moved here.
      const parent =
        former.findLast((other) => other.config === config) ??
        pinned.find((other) => other.versionless === versionless)?.entry ??
        former.at(-1);
      return parent ? [{ label, from: parent.label }] : [];
    });

  for (const { label } of inherits) inheriting.add(label);
  const recorded = new Set(record.entries.map(({ label }) => label));
  const typed = pinnedLabels.filter((label) => !labels.has(label) && !recorded.has(label));
  const isPinnedByCommand = ({ target }: Entry) =>
    target !== undefined && matchDefaultLabel(target, typed, origin) !== undefined;
  const current = present
    .map(({ entry }) => entry)
    .filter((entry) => isPinned(entry) || isPinnedByCommand(entry));
  // Entries keep their order, so that checking two configs in turn changes nothing.
  const entries = new Map<string, Entry>();
  for (const entry of [...record.entries, ...current])
    entries.set(JSON.stringify([entry.label, entry.config]), entry);
  return { ...record, entries: [...entries.values()], inherits: [...record.inherits, ...inherits] };
}

function describe({ label, entries: [{ file }], resolved }: ConfiguredServer, origin: Origin) {
  if (!resolved.ok) return undefined;
  const { target, guard } = resolved;
  // A guard without `--label` already has the label of its command.
  const typed = !guard?.unlabelled && { target: typedLabel(target, origin) };
  return {
    entry: { label, config: labelPath(file, origin), program: programOf(target, origin), ...typed },
    versionless: JSON.stringify(versionlessDefinitionOf(target)),
  };
}

async function readRecord(file: string): Promise<Result<{ record: ProjectRecord }>> {
  // A cloned repository could link the folder to anywhere.
  const folder = dirname(file);
  if (exists(folder) && !lstatSync(folder).isDirectory()) {
    return storeFailure({ code: 'damaged_record', file });
  }
  const read = await readRecordFile<ProjectRecord>(
    file,
    ({ formatVersion, entries, inherits }) =>
      formatVersion === FORMAT_VERSION &&
      isListOf(entries, ({ label, config, program }) => [label, config, program].every(isString)) &&
      isInheritanceList(inherits),
  );
  const empty: ProjectRecord = { formatVersion: FORMAT_VERSION, entries: [], inherits: [] };
  return read.ok ? { ok: true, record: read.record ?? empty } : read;
}
