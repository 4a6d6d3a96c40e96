// Finds and opens the lists that await approval.
import type { Lang, PendingSummary } from '../generated/core.js';
import { core } from '../wasm/core.js';
import { fileFailure, type Result } from './errors.js';
import { displayLabel, originOf, redactLabel } from './label.js';
import { type PendingFile, readStored, type Store } from './store.js';
import { storedLabels } from './stored-labels.js';

const SERVER_ID = /^[\da-f]{16}$/;

/** The server with pending lists that `typed` names: a label, a server id, or a redacted label. */
export async function findPending(
  store: Store,
  typed: string,
  lang: Lang,
): Promise<{ id: string; shownLabel?: string } | undefined> {
  const id = core().serverId(typed);
  if (store.hasPending(id)) return { id };
  const stored = await storedLabels(store, lang);
  const labels = stored.ok ? stored.labels : [];
  const origin = originOf(store);
  if (SERVER_ID.test(typed) && store.hasPending(typed)) {
    const label = labels.find(({ id }) => id === typed)?.label;
    return { id: typed, shownLabel: label && displayLabel(label, origin) };
  }
  const [only, second] = labels.filter(
    ({ id, label }) => store.hasPending(id) && redactLabel(label, origin) === typed,
  );
  return only && !second ? { id: only.id, shownLabel: typed } : undefined;
}

type PendingList = PendingFile & { identity: PendingSummary };

/** Reads and verifies a server's pending lists, newest first. */
export async function openPending(
  store: Store,
  id: string,
  lang: Lang,
): Promise<Result<PendingList>[]> {
  const lists: Result<PendingList>[] = [];
  for (const file of store.pendingFiles(id)) {
    const input = await readStored(file, lang);
    if (!input) continue;
    if (!input.ok) {
      lists.push(fileFailure(input.error, file));
      continue;
    }
    const identity = core().readPending(input.text, id, lang);
    lists.push(identity.ok ? { ...input, file, identity } : fileFailure(identity.error, file));
  }
  return lists;
}
