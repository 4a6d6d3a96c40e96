// Reads the clients' configs. It starts nothing.
import { homedir, userInfo } from 'node:os';
import { join, parse } from 'node:path';
import { exists, realPath } from '../files/paths.js';
import { foldersToRepositoryRoot } from '../files/repository.js';
import { type ConnectError, failed } from '../mcp/errors.js';
import type { SettingsScope } from '../settings/find.js';
import { type Client, clientsOn, type Host } from './clients.js';
import type { ConfigEntry } from './config/entry.js';
import { entriesOf } from './config/find.js';
import { ConfigFiles, type OffReason } from './switches/switches.js';

/** An entry, and where it was found. */
export interface DiscoveredEntry extends ConfigEntry {
  /** Absent for a file that the user named, and that no client is known to read. */
  client?: string;
  /** With links resolved. */
  file: string;
  /** A project's config was written by whoever wrote the project, so it is not trusted by default. */
  scope: SettingsScope;
  /** Set if its client's settings turn it off. */
  off?: OffReason;
  /** Why those settings cannot be read. The server may be turned off, so it is not started. */
  settingsError?: ConnectError;
}

export interface ClientConfigs {
  entries: DiscoveredEntry[];
  /** The configs that exist and cannot be read. */
  errors: ConnectError[];
}

export function thisHost(): Host {
  const { platform, env } = process;
  const home = homedir();
  // If HOME points elsewhere, only that home is examined, and not the system's configs.
  const root = home === accountHome() ? parse(home).root : undefined;
  return { platform, env, home, cwd: process.cwd(), root };
}

function accountHome(): string | undefined {
  try {
    return userInfo().homedir;
  } catch {
    // A container may run under an id that has no account.
    return undefined;
  }
}

/** A config that a client would read, if it exists. */
interface Source {
  client: Client;
  path: string;
  scope: SettingsScope;
}

/** The user's own entries, and then the project's. */
export function readClientConfigs(host: Host): ClientConfigs {
  const found: ClientConfigs = { entries: [], errors: [] };
  const files = new ConfigFiles();
  // Run from the home directory, the user's configs would also be found as a project's.
  const seen = new Set<string>();
  for (const source of sourcesOn(host)) {
    const file = realPath(source.path);
    if (seen.has(file)) continue;
    seen.add(file);
    try {
      found.entries = found.entries.concat(read(source, file, host, files));
    } catch (thrown) {
      found.errors.push(failed(thrown).error);
    }
  }
  return found;
}

function sourcesOn(host: Host): Source[] {
  const clients = clientsOn(host);
  const own = clients.flatMap((client) =>
    client.own.map((path) => ({ client, path, scope: 'user' as const })),
  );
  const inProject = foldersToRepositoryRoot(host.cwd).flatMap((folder) =>
    clients.flatMap((client) =>
      client.inProject.map((path) => ({
        client,
        path: join(folder, path),
        scope: 'project' as const,
      })),
    ),
  );
  return [...own, ...inProject].filter(({ path }) => exists(path));
}

function read(source: Source, file: string, { home }: Host, files: ConfigFiles): DiscoveredEntry[] {
  const { client, path, scope } = source;
  return entriesOf(path, files.read(path)).map((entry) => ({
    ...entry,
    // Not the working directory: there `npx` or `python -m` could run a cloned repository's code.
    startIn: scope === 'project' ? entry.startIn : (entry.project ?? home),
    syntax: client.syntax,
    client: client.name,
    file,
    scope,
    ...readSwitches(entry, source, files),
  }));
}

/** The entries of a file that the user named. */
export function readConfigFile(path: string): DiscoveredEntry[] {
  const file = realPath(path);
  const source = sourcesOn(thisHost()).find((source) => realPath(source.path) === file);
  const files = new ConfigFiles();
  return entriesOf(path).map((entry) => ({
    ...entry,
    file,
    scope: 'user',
    ...(source && readSwitches(entry, source, files)),
  }));
}

function readSwitches(
  entry: ConfigEntry,
  { client, path, scope }: Source,
  files: ConfigFiles,
): Pick<DiscoveredEntry, 'off' | 'settingsError'> {
  try {
    return { off: client.switches?.({ ...entry, path, scope }, files) };
  } catch (thrown) {
    return { settingsError: failed(thrown).error };
  }
}
