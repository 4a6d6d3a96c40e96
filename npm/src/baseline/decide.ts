// The one path from a list to the store, for `check`, `baseline`, `approve` and the guard.
import type { PinOptions } from '../generated/core.js';
import { core } from '../wasm/core.js';
import { type BaselineLookup, findBaseline, type Identity } from './baselines.js';
import type { Context } from './context.js';
import { type Result, storeFailure, systemErrorCode } from './errors.js';
import { readInvocation } from './invocation.js';
import { parseLabel } from './label.js';
import type { Writes } from './store.js';

export interface Step<Decided extends Writes> {
  decide(options: PinOptions, found: BaselineLookup): Result<Decided>;
  /** Whether the decision may be stored. By default it may. */
  allow?(decision: Decided): Promise<boolean>;
  /** The baseline, if it has just been read. */
  found?: BaselineLookup;
}

export interface Stored<Decided> {
  decision: Decided;
  /** The baseline that the decision rests on. */
  found: BaselineLookup;
  isAllowed: boolean;
  /** Why the pending list could not be kept, such as `EROFS`. The decision stands without it. */
  pendingError?: string;
}

/** If another process changes the baseline meanwhile, the decision is made again. */
export async function decideAndStore<Decided extends Writes>(
  context: Context,
  identity: Identity,
  step: Step<Decided>,
): Promise<Result<Stored<Decided>>> {
  const { store, settings, lang } = context;
  const found = step.found
    ? { ...step.found, ok: true as const }
    : await findBaseline(store, identity, lang);
  if (!found.ok) return found;
  const id = core().serverId(identity.label);
  const pending = (await store.readPending(id)).map(({ text }) => text);

  const options: PinOptions = {
    label: identity.label,
    shownLabel: identity.shownLabel,
    version: identity.version,
    labelVersion: readInvocation(parseLabel(found.baseline?.target ?? '').words).version,
    baseline: found.baseline?.text,
    pending,
    // Any other hash of what was typed would help to guess a secret in it.
    guardbeeId: found.baseline?.format === 'guardbee' ? identity.guardbeeId : undefined,
    now: new Date().toISOString(),
    settings: settings.text,
    settingsFile: settings.file,
    lang,
  };
  const decision = step.decide(options, found);
  if (!decision.ok) return decision;
  const isAllowed = (await step.allow?.(decision)) ?? true;
  const stored = { ok: true, decision, found, isAllowed } as const;
  if (!isAllowed) return stored;

  try {
    if (await store.commit(id, found.expectedText, decision)) return stored;
  } catch (thrown) {
    const reason = systemErrorCode(thrown);
    if (decision.baseline !== undefined) {
      return storeFailure({ code: 'cannot_store', directory: store.directory, reason });
    }
    return decision.pending === undefined ? stored : { ...stored, pendingError: reason };
  }
  return decideAndStore(context, identity, { ...step, found: undefined });
}
