// What a project's store remembers about the entries of its configs, so that a renamed entry meets
// its pin on any machine. The file is committed: it holds no secret, and no digest of one.
import { lstatSync } from 'node:fs';
import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { hasBaseline } from '../baseline/baselines.js';
import { type Result, storeFailure, systemErrorCode } from '../baseline/errors.js';
import { replaceFile, withLock } from '../baseline/files.js';
import { type Inheritance, isInheritanceList, projectRecordFile } from '../baseline/inherited.js';
import { labelPath, type Origin, originOf } from '../baseline/label.js';
import { programOf } from '../baseline/match.js';
import { readStored, type Store } from '../baseline/store.js';
import { exists } from '../files/paths.js';
import { isObject } from '../mcp/json-text.js';
import { toJson } from '../text/escape.js';
import type { ConfiguredServer } from './servers.js';
import { versionlessDefinitionOf } from './traits.js';

const FORMAT_VERSION = 1;

interface Entry {
  label: string;
  config: string;
  program: string;
}

interface ProjectRecord {
  formatVersion: typeof FORMAT_VERSION;
  entries: Entry[];
  inherits: Inheritance[];
}

/**
 * Records those of a config's servers that are pinned, or that come from one that is. Call it before
 * they are checked, and again after. The user's store has `machine.json` instead.
 */
export async function recordEntries(
  store: Store,
  servers: ConfiguredServer[],
): Promise<Result<object>> {
  if (store.scope === 'user' || servers.length === 0) return { ok: true };
  const file = projectRecordFile(store);
  const revised = async (): Promise<Result<{ next?: ProjectRecord; hasNewHeir?: boolean }>> => {
    const record = await readRecord(file);
    if (!record) return storeFailure({ code: 'damaged_record', file });
    const next = revise(record, servers, store);
    const hasNewHeir = next.inherits.length > record.inherits.length;
    return isDeepStrictEqual(next, record) ? { ok: true } : { ok: true, next, hasNewHeir };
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
    return first.hasNewHeir
      ? storeFailure({ code: 'cannot_store', directory: store.directory, reason })
      : { ok: true };
  }
}

function revise(record: ProjectRecord, servers: ConfiguredServer[], store: Store): ProjectRecord {
  const origin = originOf(store);
  const present = servers.flatMap((server) => describe(server, origin) ?? []);
  const labels = new Set(servers.map(({ label }) => label));
  const others = record.entries.filter(({ label }) => !labels.has(label));
  const heirs = new Set(record.inherits.map(({ label }) => label));
  const isPinned = ({ label }: { label: string }) => heirs.has(label) || hasBaseline(store, label);
  const pinned = present.filter(({ entry }) => isPinned(entry));

  const inherits = present
    .filter(({ entry }) => !isPinned(entry))
    .flatMap(({ entry: { label, config, program }, versionless }) => {
      const former = others.filter((other) => other.program === program && isPinned(other));
      // Renamed; or a copy of its neighbour, versions aside; or from another config.
      const parent =
        former.findLast((other) => other.config === config) ??
        pinned.find((other) => other.versionless === versionless)?.entry ??
        former.at(-1);
      return parent ? [{ label, from: parent.label }] : [];
    });

  for (const { label } of inherits) heirs.add(label);
  // Entries keep their order, so that checking two configs in turn changes nothing.
  const entries = new Map<string, Entry>();
  for (const entry of [...record.entries, ...present.map(({ entry }) => entry).filter(isPinned)])
    entries.set(JSON.stringify([entry.label, entry.config]), entry);
  return { ...record, entries: [...entries.values()], inherits: [...record.inherits, ...inherits] };
}

function describe({ label, entries: [{ file }], resolved }: ConfiguredServer, origin: Origin) {
  if (!resolved.ok) return undefined;
  const { target } = resolved;
  return {
    entry: { label, config: labelPath(file, origin), program: programOf(target, origin) },
    versionless: JSON.stringify(versionlessDefinitionOf(target)),
  };
}

async function readRecord(file: string): Promise<ProjectRecord | undefined> {
  // A cloned repository could point the folder anywhere.
  const folder = dirname(file);
  if (exists(folder) && !lstatSync(folder).isDirectory()) return undefined;
  const input = await readStored(file, 'en');
  if (!input) return { formatVersion: FORMAT_VERSION, entries: [], inherits: [] };
  if (!input.ok) return undefined;
  const isEntry = (entry: unknown) =>
    isObject(entry) &&
    [entry.label, entry.config, entry.program].every((value) => typeof value === 'string');
  try {
    const record: ProjectRecord = JSON.parse(input.text);
    const { formatVersion, entries, inherits } = record;
    const isSound =
      formatVersion === FORMAT_VERSION && entries.every(isEntry) && isInheritanceList(inherits);
    return isSound ? record : undefined;
  } catch {
    return undefined;
  }
}
