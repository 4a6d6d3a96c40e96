import { parse } from 'jsonc-parser';
import type { Context } from '../baseline/context.js';
import type { ConfiguredServer } from './servers.js';

/** Marks the servers that `skip` names. A project's settings cannot keep a server from being checked. */
export function withUserSkips(
  servers: ConfiguredServer[],
  { store, settings }: Context,
): ConfiguredServer[] {
  if (store.scope !== 'user' || settings.text === undefined) return servers;
  // The core has validated the text.
  const { skip = [] }: { skip?: { server: string }[] } = parse(settings.text);
  const labels = new Set(skip.map(({ server }) => server));
  return servers.map((server) =>
    labels.has(server.label) ? { ...server, skip: server.skip ?? 'settings' } : server,
  );
}
