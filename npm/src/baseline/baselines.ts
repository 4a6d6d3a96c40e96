// Finds and lists stored baselines. The core has verified every one that these return.

import { exists } from '../files/paths.js';
import type { BaselineSummary, Lang } from '../generated/core.js';
import { describeTyped } from '../mcp/secrets/describe.js';
import { core } from '../wasm/core.js';
import { type Failed, fileFailure, type Result, storeFailure, systemErrorCode } from './errors.js';
import { fallbackLabels } from './inherited.js';
import { displayLabel, originOf } from './label.js';
import { readStored, type Store } from './store.js';

type Stored = BaselineSummary & { file: string };
export type ListedBaseline = Stored & { isPending: boolean };

export interface BaselineLookup {
  /** What a list is compared with. Absent on a first contact. */
  baseline?: Stored & { text: string };
  /** The text of the label's own file, which a commit expects to find unchanged. */
  expectedText?: string;
}

export interface Identity {
  label: string;
  /** What to print in place of `label`, which may hold a secret. */
  shownLabel?: string;
  /** What GuardBee would have named this server's file. */
  guardbeeId?: string;
  /** The version of the package or image in the command, such as `1.3` or `latest`. */
  version?: string;
  /** If the label has no baseline, one in the store that may be the same server. */
  similarLabel?: string;
  /** Why the store could not be searched. If no baseline is found, this is the error. */
  searchFailure?: Failed;
}

export function hasBaseline(store: Store, label: string): boolean {
  return exists(store.baselineFile(core().serverId(label)));
}

/** The label's own baseline, or else one that the same server has under another label. */
export async function findBaseline(
  store: Store,
  { label, guardbeeId, searchFailure }: Identity,
  lang: Lang,
): Promise<Result<BaselineLookup>> {
  const own = await openBaseline(store.baselineFile(core().serverId(label)), lang, label);
  if (own) return own.ok ? { ...own, expectedText: own.baseline.text } : own;
  const theirs = await findGuardbee(store, guardbeeId, lang);
  if (theirs) return theirs;
  const fallbacks = await fallbackLabels(store, label, lang);
  if (!fallbacks.ok) return fallbacks;
  for (const other of fallbacks.labels) {
    const inherited = await openBaseline(store.baselineFile(core().serverId(other)), lang, other);
    if (inherited) return inherited;
  }
  return searchFailure ?? { ok: true };
}

async function findGuardbee(
  store: Store,
  id: string | undefined,
  lang: Lang,
): Promise<Result<BaselineLookup> | undefined> {
  if (id === undefined) return undefined;
  for (const place of store.withFallback()) {
    const other = await openBaseline(place.baselineFile(id), lang);
    // A Forecall baseline with that file name belongs to another label.
    if (other && (!other.ok || other.baseline.format === 'guardbee')) return other;
  }
  return undefined;
}

/** Every baseline that `check` could use, by label. A damaged one does not hide the others. */
export async function listBaselines(
  store: Store,
  lang: Lang,
): Promise<{ baselines: ListedBaseline[]; failures: Failed[] }> {
  const baselines: ListedBaseline[] = [];
  const failures: Failed[] = [];
  const listed = new Set<string>();
  const origin = originOf(store);
  for (const place of store.withFallback()) {
    const { directory } = place;
    let ids: string[] = [];
    try {
      ids = place.ids().filter((id) => !listed.has(id));
    } catch (thrown) {
      failures.push(
        storeFailure({ code: 'cannot_list', directory, reason: systemErrorCode(thrown) }),
      );
    }
    for (const id of ids) {
      listed.add(id);
      const opened = await openBaseline(place.baselineFile(id), lang);
      if (opened?.ok === false) failures.push(opened);
      if (!opened?.ok) continue;
      const { text: _, ...summary } = opened.baseline;
      const target = displayLabel(summary.target, origin);
      baselines.push({ ...summary, target, isPending: store.hasPending(id) });
    }
  }
  return { baselines: baselines.sort((a, b) => (a.target < b.target ? -1 : 1)), failures };
}

export async function openBaseline(
  file: string,
  lang: Lang,
  label?: string,
): Promise<Result<Required<Pick<BaselineLookup, 'baseline'>>> | undefined> {
  const input = await readStored(file, lang);
  if (!input) return undefined;
  if (!input.ok) return fileFailure(input.error, file);
  const read = core().readBaseline(input.text, label, lang);
  if (!read.ok) return fileFailure(read.error, file);
  const { ok: _, ...summary } = read;
  // GuardBee stored the target as it was typed.
  if (summary.format === 'guardbee') summary.target = describeTyped(summary.target);
  return { ok: true, baseline: { ...summary, file, text: input.text } };
}
