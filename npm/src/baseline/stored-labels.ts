// The labels in a store. The files are not verified here, but when they are opened.
import type { Lang } from '../generated/core.js';
import { isObject } from '../mcp/json-text.js';
import { core } from '../wasm/core.js';
import { type Result, storeFailure, systemErrorCode } from './errors.js';
import { readStored, type Store } from './store.js';

export interface StoredLabel {
  label: string;
  id: string;
  kind: 'baseline' | 'guardbee' | 'pending';
}

export interface StoredLabels {
  labels: StoredLabel[];
  /** The baseline files whose label cannot be read. */
  unreadable: string[];
}

/**
 * By path. A file is named after its label, so the label at a path never changes.
 * It holds promises, so that servers that are checked side by side share one read.
 */
const known = new Map<string, Promise<StoredLabel | undefined>>();

/** Includes the labels of pending lists, so that a deleted baseline does not make its server new. */
export async function storedLabels(store: Store, lang: Lang): Promise<Result<StoredLabels>> {
  const labels = new Map<string, StoredLabel>();
  const unreadable: string[] = [];
  for (const place of store.withFallback()) {
    const { directory } = place;
    let ids: string[];
    try {
      ids = place.ids();
    } catch (thrown) {
      const reason = systemErrorCode(thrown);
      if (reason === 'ENOTDIR') continue;
      return storeFailure({ code: 'cannot_list', directory, reason });
    }
    for (const id of ids.filter((id) => !labels.has(id))) {
      const file = place.baselineFile(id);
      const reading = known.get(file) ?? readLabel(file, id, lang);
      known.set(file, reading);
      const stored = await reading;
      if (stored) labels.set(id, stored);
      else unreadable.push(file);
      // A damaged file may be mended, and GuardBee's may be replaced by one of ours.
      if (stored?.kind !== 'baseline') known.delete(file);
    }
  }
  for (const { id, file } of store.listPending()) {
    const stored = labels.has(id) ? undefined : await readLabel(file, id, lang);
    if (stored) labels.set(id, { ...stored, kind: 'pending' });
  }
  return { ok: true, labels: [...labels.values()], unreadable };
}

export function labelsOf(stored: StoredLabel[], wanted: StoredLabel['kind']): string[] {
  return stored.filter(({ kind }) => kind === wanted).map(({ label }) => label);
}

async function readLabel(file: string, id: string, lang: Lang): Promise<StoredLabel | undefined> {
  const input = await readStored(file, lang);
  let root: unknown;
  try {
    root = input?.ok && JSON.parse(input.text);
  } catch {
    return undefined;
  }
  if (!isObject(root) || typeof root.target !== 'string') return undefined;
  const label = root.target;
  if (!('formatVersion' in root)) return { label, id, kind: 'guardbee' };
  return core().serverId(label) === id ? { label, id, kind: 'baseline' } : undefined;
}
