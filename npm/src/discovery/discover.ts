// The servers that a command is about: all of the machine's, or those of one config.

import type { Result } from '../baseline/errors.js';
import { realPath } from '../files/paths.js';
import { type ConnectError, Failure, failed } from '../mcp/errors.js';
import type { SettingsScope } from '../settings/find.js';
import { chooseEntry } from './config/find.js';
import { type DiscoveredEntry, readClientConfigs, readConfigFile, thisHost } from './entries.js';
import { emptyRecord, readRecord, reviseRecord } from './machine-record.js';
import { type ConfiguredServer, type ResolveOptions, resolveServers } from './servers.js';

export interface Discovery {
  servers: ConfiguredServer[];
  /** The configs that cannot be read. */
  errors: ConnectError[];
  /** Why the labels and the trust could not be recorded, such as `EROFS`. */
  unsaved?: string;
}

export interface DiscoverOptions extends Pick<ResolveOptions, 'trustProject'> {
  /** Whether to record labels and trust, as every command that may pin must. */
  remember: boolean;
}

export async function discoverServers(options: DiscoverOptions): Promise<Result<Discovery>> {
  const { entries, errors } = readClientConfigs(thisHost());
  const result = await register(entries, options);
  return result.ok ? { ...result, errors } : result;
}

/**
 * In the user's store a config's servers have the labels that they have on the whole machine.
 * A project's store is shared between machines, so there they have their names.
 */
export async function discoverInConfig(
  config: string,
  scope: SettingsScope,
  { remember }: DiscoverOptions,
): Promise<Result<Discovery & { named: DiscoveredEntry[] }>> {
  const known = scope === 'user' ? readClientConfigs(thisHost()).entries : [];
  const file = realPath(config);
  let named = known.filter((entry) => entry.file === file);
  try {
    if (named.length === 0) named = readConfigFile(config);
    if (named.length === 0) throw new Failure({ code: 'unknown_server', file: config, known: [] });
  } catch (thrown) {
    return { ...failed(thrown), kind: 'server' };
  }

  const result: Result<Discovery> =
    scope === 'user'
      ? await register([...new Set([...known, ...named])], { named, remember })
      : {
          ok: true,
          servers: resolveServers(named, emptyRecord(), { byName: true }).servers,
          errors: [],
        };
  if (!result.ok) return result;
  const servers = result.servers.filter(({ entries }) =>
    entries.some((entry) => named.includes(entry)),
  );
  return { ...result, servers, named };
}

/** The entry that `--config FILE --server NAME` names, its server, and all of the file's servers. */
export async function discoverEntry(
  { config, name }: { config: string; name?: string },
  scope: SettingsScope,
  options: DiscoverOptions,
): Promise<
  Result<{ server: ConfiguredServer; entry: DiscoveredEntry; servers: ConfiguredServer[] }>
> {
  const discovery = await discoverInConfig(config, scope, options);
  if (!discovery.ok) return discovery;
  try {
    const entry = chooseEntry(discovery.named, config, name);
    // Every entry belongs to one server.
    const server = discovery.servers.find(({ entries }) =>
      entries.includes(entry),
    ) as ConfiguredServer;
    return { ok: true, server, entry, servers: discovery.servers };
  } catch (thrown) {
    return { ...failed(thrown), kind: 'server' };
  }
}

async function register(
  entries: DiscoveredEntry[],
  options: DiscoverOptions & ResolveOptions,
): Promise<Result<Discovery>> {
  if (options.remember && entries.length > 0) {
    const result = await reviseRecord((record) => resolveServers(entries, record, options));
    return result.ok
      ? { ok: true, servers: result.servers, errors: [], unsaved: result.unsaved }
      : result;
  }
  const read = await readRecord();
  return read.ok
    ? { ok: true, servers: resolveServers(entries, read.record, options).servers, errors: [] }
    : read;
}
