// Which stored baseline a target belongs to.
import type { FileTarget, Target } from '../connect/target.js';
import { core } from '../wasm/core.js';
import { type Identity, listBaselines } from './baselines.js';
import type { Context } from './context.js';
import { type Result, storeFailure } from './errors.js';
import { defaultLabel, guardbeeLabel } from './label.js';
import { splitVersion } from './packages.js';
import { similarLabel } from './similar.js';

export interface Named {
  target: Target | FileTarget;
  label?: string;
  /** The value of `--stdio`, which GuardBee hashed as it was typed. */
  stdio?: string;
}

export async function identify(
  { store, lang }: Context,
  { target, label: given, stdio }: Named,
): Promise<Result<{ identity: Identity }>> {
  const label = given ?? defaultLabel(target, store.scope);
  if (!label) return storeFailure({ code: 'label_required' });
  const identity: Identity = {
    label,
    guardbeeId: core().serverId(given ?? guardbeeLabel(target, stdio)),
    version:
      target.kind === 'stdio' ? splitVersion([target.command, ...target.args]).version : undefined,
  };
  if (given === undefined) {
    const known = (await listBaselines(store, lang)).baselines.map(({ target }) => target);
    if (!known.includes(label)) identity.similarLabel = similarLabel(label, known);
  }
  return { ok: true, identity };
}
