// Reads the clients' configs. It starts nothing.
import { existsSync } from 'node:fs';
import { homedir, userInfo } from 'node:os';
import { dirname, join, parse } from 'node:path';
import type { ConfigEntry } from '../connect/config/entry.js';
import { entriesOf } from '../connect/config/find.js';
import { plainFile } from '../connect/config/read.js';
import { type ConnectError, failed } from '../connect/errors.js';
import { exists, realPath } from '../store/store.js';
import { type Client, clientsOn, type Host } from './clients.js';

/** An entry, and where it was found. */
export interface Placed extends ConfigEntry {
  /** Absent for a file that the user named, and that no client is known to read. */
  client?: string;
  /** With links resolved. */
  file: string;
  /** Whether the file comes with a project, and so from whoever wrote that. */
  isProjects: boolean;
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

/** The user's own entries, and then the project's. */
export function discover(host: Host): Discovery {
  const clients = clientsOn(host);
  const own = clients.flatMap((client) =>
    client.own.map((path) => ({ client, path, isProjects: false })),
  );
  const inProject = projectFolders(host.cwd).flatMap((folder) =>
    clients.flatMap((client) =>
      client.inProject.map((path) => ({ client, path: join(folder, path), isProjects: true })),
    ),
  );

  const found: Discovery = { entries: [], errors: [] };
  // In the home directory, the user's configs would pass for a project's.
  const seen = new Set<string>();
  for (const source of [...own, ...inProject].filter(({ path }) => exists(path))) {
    const file = realPath(source.path);
    if (seen.has(file)) continue;
    seen.add(file);
    try {
      found.entries = found.entries.concat(read(source, file, host));
    } catch (thrown) {
      found.errors.push(failed(thrown).error);
    }
  }
  return found;
}

function read(
  { client, path, isProjects }: { client: Client; path: string; isProjects: boolean },
  file: string,
  { home }: Host,
): Placed[] {
  return entriesOf(plainFile(path)).map((entry) => ({
    ...entry,
    // Started where we are, `npx` or `python -m` would run whatever a cloned repository has put there.
    startIn: isProjects ? entry.startIn : (entry.project ?? home),
    syntax: client.syntax,
    client: client.name,
    file,
    isProjects,
  }));
}

/** The entries of a file that the user named. */
export function readNamed(path: string): Placed[] {
  const file = realPath(path);
  return entriesOf(path).map((entry) => ({ ...entry, file, isProjects: false }));
}

/** The working directory and, inside a repository, the folders from there up to its root. */
function projectFolders(cwd: string): string[] {
  const folders = [cwd];
  for (let folder = cwd; !existsSync(join(folder, '.git')); folders.push(folder)) {
    if (dirname(folder) === folder) return [cwd];
    folder = dirname(folder);
  }
  return folders;
}
