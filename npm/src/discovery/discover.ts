// Reads the clients' configs. It starts nothing.
import { homedir, userInfo } from 'node:os';
import { join, parse } from 'node:path';
import { exists, realPath } from '../baseline/store.js';
import { foldersToRepositoryRoot } from '../files/repository.js';
import type { ConfigEntry } from '../mcp/config/entry.js';
import { entriesOf } from '../mcp/config/find.js';
import { type ConnectError, failed } from '../mcp/errors.js';
import { type Client, clientsOn, type Host } from './clients.js';
import { ConfigFiles, type Off } from './switches/switches.js';

/** An entry, and where it was found. */
export interface Placed extends ConfigEntry {
  /** Absent for a file that the user named, and that no client is known to read. */
  client?: string;
  /** With links resolved. */
  file: string;
  /** Whether the file comes with a project, and so from whoever wrote that. */
  isProjects: boolean;
  /** Why its client's settings keep it from starting. */
  off?: Off;
  /** Why those settings cannot be read. The server may be turned off, so it is not started. */
  settingsError?: ConnectError;
}

export interface Discovery {
  entries: Placed[];
  /** The configs that exist and cannot be read. */
  errors: ConnectError[];
}

export function thisHost(): Host {
  const { platform, env } = process;
  const home = homedir();
  // With a home that is not the account's, it is that home which is to be examined.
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
  isProjects: boolean;
}

/** The user's own entries, and then the project's. */
export function discover(host: Host): Discovery {
  const found: Discovery = { entries: [], errors: [] };
  const files = new ConfigFiles();
  // In the home directory, the user's configs would pass for a project's.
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
    client.own.map((path) => ({ client, path, isProjects: false })),
  );
  const inProject = foldersToRepositoryRoot(host.cwd).flatMap((folder) =>
    clients.flatMap((client) =>
      client.inProject.map((path) => ({ client, path: join(folder, path), isProjects: true })),
    ),
  );
  return [...own, ...inProject].filter(({ path }) => exists(path));
}

function read(source: Source, file: string, { home }: Host, files: ConfigFiles): Placed[] {
  const { client, path, isProjects } = source;
  return entriesOf(path, files.read(path)).map((entry) => ({
    ...entry,
    // Started where we are, `npx` or `python -m` would run whatever a cloned repository has put there.
    startIn: isProjects ? entry.startIn : (entry.project ?? home),
    syntax: client.syntax,
    client: client.name,
    file,
    isProjects,
    ...readSwitches(entry, source, files),
  }));
}

/** The entries of a file that the user named. */
export function readNamed(path: string): Placed[] {
  const file = realPath(path);
  const source = sourcesOn(thisHost()).find((source) => realPath(source.path) === file);
  const files = new ConfigFiles();
  return entriesOf(path).map((entry) => ({
    ...entry,
    file,
    isProjects: false,
    ...(source && readSwitches(entry, source, files)),
  }));
}

function readSwitches(
  entry: ConfigEntry,
  { client, path, isProjects }: Source,
  files: ConfigFiles,
): Pick<Placed, 'off' | 'settingsError'> {
  try {
    return { off: client.switches?.({ ...entry, path, isProjects }, files) };
  } catch (thrown) {
    return { settingsError: failed(thrown).error };
  }
}
