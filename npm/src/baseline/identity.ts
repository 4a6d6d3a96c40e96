// Which stored baseline a target belongs to.

import { publicCommand } from '../mcp/secrets/describe.js';
import { HIDDEN } from '../mcp/secrets/locate.js';
import type { FileTarget, Target } from '../mcp/types.js';
import { core } from '../wasm/core.js';
import { hasBaseline, type Identity, openBaseline } from './baselines.js';
import type { Context } from './context.js';
import { type Result, storeFailure } from './errors.js';
import { readInvocation } from './invocation.js';
import {
  defaultLabel,
  displayLabel,
  guardbeeLabel,
  type Origin,
  originOf,
  redactLabel,
} from './label.js';
import { matchLabel } from './match.js';
import { similarLabel } from './similar.js';
import { labelsOf, type StoredLabel, storedLabels } from './stored-labels.js';

export interface NamedTarget {
  target: Target | FileTarget;
  label?: string;
  /** The value of `--stdio`, which GuardBee hashed as it was typed. */
  stdio?: string;
  /** The target as its guard is given it, and the guard's directory. These then decide the label. */
  guarded?: { target: Target; from: string };
}

/** Without a label or a name, a target has the label under which the store already knows it. */
export async function identify(
  { store, lang }: Pick<Context, 'store' | 'lang'>,
  named: NamedTarget,
): Promise<Result<{ identity: Identity }>> {
  const { label: given, stdio, guarded } = named;
  const { target } = guarded ?? named;
  const origin = guarded ? { from: guarded.from } : originOf(store);
  const label = given ?? defaultLabel(target, origin);
  if (!label) return storeFailure({ code: 'label_required' });
  const own: Identity = {
    label,
    guardbeeId: core().serverId(given ?? guardbeeLabel(target, stdio)),
    // It is stored, so it must not come from a word that may be a secret.
    version: target.kind === 'stdio' ? readInvocation(publicCommand(target)).version : undefined,
  };
  // A config's entry keeps its label. `fallbackLabels` finds any other baseline that it has.
  if (target.kind !== 'file' && target.name !== undefined) return { ok: true, identity: own };
  // If the label hides a word, a stored label that shows the word is the better match.
  const isExact = given !== undefined || !label.includes(HIDDEN);
  if (isExact && hasBaseline(store, label)) return { ok: true, identity: own };

  const stored = await storedLabels(store, lang);
  if (!stored.ok) return { ok: true, identity: given ? own : { ...own, searchFailure: stored } };
  const known = given === undefined ? recognise(target, own, stored.labels, origin) : undefined;
  if (known) return { ok: true, identity: known };

  // A damaged baseline may be this server's, so this cannot count as a first contact.
  for (const file of given === undefined ? stored.unreadable : []) {
    const opened = await openBaseline(file, lang, label);
    if (opened?.ok === false) return { ok: true, identity: { ...own, searchFailure: opened } };
  }
  const printable = labelsOf(stored.labels, 'baseline').filter(
    (other) => displayLabel(other, origin) === other,
  );
  return { ok: true, identity: { ...own, similarLabel: similarLabel(label, printable) } };
}

/** Finds the target among the stored labels: first in baselines, then in pending lists and GuardBee's files. */
function recognise(
  target: Target | FileTarget,
  own: Identity,
  stored: StoredLabel[],
  origin: Origin,
): Identity | undefined {
  const match = (kind: StoredLabel['kind']) => {
    const labels = labelsOf(stored, kind);
    return matchLabel(target, labels, origin) ?? labels.find((label) => label === own.label);
  };
  const under = (label: string): Identity =>
    label === own.label || target.kind === 'file'
      ? { ...own, label }
      : { ...own, label, shownLabel: redactLabel(label, origin) };
  const pinned = match('baseline');
  if (pinned !== undefined) return under(pinned);
  const [pending, theirs] = [match('pending'), match('guardbee')];
  if (pending === undefined && theirs === undefined) return undefined;
  const guardbeeId = stored.find(({ label }) => label === theirs)?.id ?? own.guardbeeId;
  return { ...under(pending ?? own.label), guardbeeId };
}
