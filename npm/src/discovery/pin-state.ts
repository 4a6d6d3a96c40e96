// What the store holds for a configured server.

import {
  findBaseline,
  type Identity,
  type ListedBaseline,
  listBaselines,
} from '../baseline/baselines.js';
import type { ContextFlags } from '../baseline/context.js';
import type { Failed, Result } from '../baseline/errors.js';
import { identify } from '../baseline/identity.js';
import { Store } from '../baseline/store.js';
import type { BaselineSummary } from '../generated/core.js';
import { core } from '../wasm/core.js';
import type { ConfiguredServer } from './servers.js';
import type { SkipReason } from './skip.js';
import { namedTarget } from './unwrap.js';

export interface PinState {
  server: ConfiguredServer;
  state: 'pinned' | 'pending' | 'unpinned' | 'error' | SkipReason;
  baseline?: BaselineSummary & { file: string };
  failure?: Failed;
}

export async function readPinState(
  server: ConfiguredServer,
  flags: ContextFlags,
): Promise<PinState> {
  const { label, resolved, skip } = server;
  // The guard of a server that the settings skip still has a pin.
  if (skip && skip !== 'settings') return { server, state: skip };
  const guards = resolved.ok ? resolved.guard?.baselineDir : undefined;
  const store = Store.open({ global: true, baselineDir: flags.baselineDir ?? guards });
  const { lang } = flags;
  const identified: Result<{ identity: Identity }> = resolved.ok
    ? await identify({ store, lang }, namedTarget(label, resolved))
    : { ok: true, identity: { label } };
  if (!identified.ok) return { server, state: 'error', failure: identified };
  const serverId = core().serverId(identified.identity.label);
  const found = await findBaseline(store, identified.identity, lang);
  if (!found.ok) return { server, state: 'error', failure: found };

  const { baseline } = found;
  const settled = skip ?? (baseline ? 'pinned' : 'unpinned');
  const state = store.hasPending(serverId) ? 'pending' : settled;
  return {
    server,
    state,
    baseline,
    failure: resolved.ok || skip ? undefined : { ...resolved, kind: 'server' },
  };
}

/** The baselines in the user's store that belong to none of these servers, skipped ones included. */
export async function unusedPins(pins: PinState[], flags: ContextFlags): Promise<ListedBaseline[]> {
  const store = Store.open({ global: true, baselineDir: flags.baselineDir });
  const used = new Set(
    pins.flatMap(({ server, baseline }) => [
      baseline?.file,
      store.baselineFile(core().serverId(server.label)),
    ]),
  );
  const { baselines } = await listBaselines(store, flags.lang);
  return baselines.filter(({ file }) => !used.has(file));
}
