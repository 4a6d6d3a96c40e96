// What the store holds for a configured server.

import { findBaseline, type Identity } from '../baseline/baselines.js';
import type { ContextFlags } from '../baseline/context.js';
import type { Failed, Result } from '../baseline/errors.js';
import { identify } from '../baseline/identity.js';
import { Store } from '../baseline/store.js';
import type { BaselineSummary } from '../generated/core.js';
import { core } from '../wasm/core.js';
import type { Server } from './roster.js';
import type { Skip } from './skip.js';
import { namedAs } from './unwrap.js';

export interface Pinned {
  server: Server;
  state: 'pinned' | 'pending' | 'unpinned' | 'error' | Skip;
  baseline?: BaselineSummary & { file: string };
  failure?: Failed;
}

export async function pinOf(server: Server, flags: ContextFlags): Promise<Pinned> {
  const { label, reached, skip } = server;
  if (skip) return { server, state: skip };
  const guards = reached.ok ? reached.guard?.baselineDir : undefined;
  const store = Store.open({ global: true, baselineDir: flags.baselineDir ?? guards });
  const { lang } = flags;
  const identified: Result<{ identity: Identity }> = reached.ok
    ? await identify({ store, lang }, namedAs(label, reached))
    : { ok: true, identity: { label } };
  if (!identified.ok) return { server, state: 'error', failure: identified };
  const serverId = core().serverId(identified.identity.label);
  const found = await findBaseline(store, identified.identity, lang);
  if (!found.ok) return { server, state: 'error', failure: found };

  const { baseline } = found;
  const state = store.hasPending(serverId) ? 'pending' : baseline ? 'pinned' : 'unpinned';
  return {
    server,
    state,
    baseline,
    failure: reached.ok ? undefined : { ...reached, kind: 'server' },
  };
}
