// Reads the clients' configs. It starts nothing.
import { homedir, userInfo } from 'node:os';
import { basename, dirname, join, parse } from 'node:path';
import { exists, realPath } from '../files/paths.js';
import { foldersToRepositoryRoot } from '../files/repository.js';
import { type ConnectError, failed } from '../mcp/errors.js';
import { holdsSecret } from '../mcp/secrets/recognise.js';
import type { SettingsScope } from '../settings/find.js';
import { type Client, clientsOn, type Host, pathsIn } from './clients.js';
import type { ConfigEntry } from './config/entry.js';
import { entriesOf } from './config/find.js';
import type { Plugin } from './plugins.js';
import { ConfigFiles, type OffReason } from './switches/switches.js';

/** An entry, and where it was found. */
export interface DiscoveredEntry extends ConfigEntry {
  /** Absent for a file that the user named, and that no client is known to read. */
  client?: string;
  /** With links resolved. */
  file: string;
  /** A project's config was written by whoever wrote the project, so it is not trusted by default. */
  scope: SettingsScope;
  /** The id of the plugin that brings it. The client replaces a plugin's files when it updates. */
  plugin?: string;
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
  plugin?: Plugin;
}

/** The user's own entries, and then the project's. */
export function readClientConfigs(host: Host): ClientConfigs {
  const found: ClientConfigs = { entries: [], errors: [] };
  const files = new ConfigFiles();
  // Run from the home directory, the user's configs would also be found as a project's.
  const seen = new Set<string>();
  for (const source of sourcesOn(host, files, found.errors)) {
    const file = realPath(source.path);
    // One copy of a plugin can be installed for several projects.
    const key = JSON.stringify([file, source.plugin?.project]);
    if (seen.has(key)) continue;
    seen.add(key);
    try {
      found.entries = found.entries.concat(read(source, file, host, files));
    } catch (thrown) {
      found.errors.push(failed(thrown).error);
    }
  }
  return found;
}

function sourcesOn(host: Host, files: ConfigFiles, errors: ConnectError[] = []): Source[] {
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
  const plugins = clients.flatMap((client) => pluginSources(client, files, errors));
  return [...own, ...plugins, ...inProject].flatMap((source) =>
    configsAt(source.path).map((path) => ({ ...source, path })),
  );
}

function pluginSources(client: Client, files: ConfigFiles, errors: ConnectError[]): Source[] {
  try {
    return (client.plugins?.(files) ?? []).flatMap((plugin) =>
      plugin.configs.map((path) => ({ client, path, scope: 'user' as const, plugin })),
    );
  } catch (thrown) {
    errors.push(failed(thrown).error);
    return [];
  }
}

function configsAt(path: string): string[] {
  if (basename(path) !== '*') return exists(path) ? [path] : [];
  return pathsIn(dirname(path)).filter((file) => /^[^.].*\.(jsonc?|ya?ml)$/i.test(basename(file)));
}

function read(source: Source, file: string, host: Host, files: ConfigFiles): DiscoveredEntry[] {
  const { client, path, scope, plugin } = source;
  return entriesOf(path, files.read(path), (entry) => asInClient(entry, source, host)).map(
    (entry) => ({
      ...entry,
      client: client.name,
      file,
      scope,
      plugin: plugin?.id,
      ...readSwitches(entry, source, files),
    }),
  );
}

/** Where the client starts the entry's server, and with what variables. */
function asInClient(entry: ConfigEntry, source: Source, host: Host): ConfigEntry {
  const { client, scope, plugin } = source;
  const project = entry.project ?? plugin?.project;
  // Not the working directory: there `npx` or `python -m` could run a cloned repository's code.
  const startIn = scope === 'project' ? entry.workspace : (project ?? host.home);
  const values = {
    ...entry.values,
    workspaceFolder: startIn,
    workspaceFolderBasename: basename(startIn),
    workspacePath: startIn,
    ...plugin?.values,
  };
  const syntax = client.syntax ?? entry.syntax;
  return { ...entry, project, startIn, syntax, values, inherited: passedOn(source, host, startIn) };
}

/** A project's server gets a secret only by naming it in its entry, where the user can see that. */
function passedOn(
  { client, scope, plugin }: Source,
  { env }: Host,
  startIn: string,
): NodeJS.ProcessEnv | undefined {
  if (!client.environment) return undefined;
  const isWhole = client.environment === 'whole' && scope === 'user';
  const kept = Object.entries(env).filter(
    ([name, value = '']) => isWhole || !holdsSecret(name, value),
  );
  const { CLAUDE_PLUGIN_ROOT, CLAUDE_PLUGIN_DATA } = plugin?.values ?? {};
  return {
    ...Object.fromEntries(kept),
    ...(client.name === 'Claude Code' && { CLAUDE_PROJECT_DIR: startIn }),
    ...(plugin && { CLAUDE_PLUGIN_ROOT, CLAUDE_PLUGIN_DATA }),
  };
}

/** The entries of a file that the user named. */
export function readConfigFile(path: string): DiscoveredEntry[] {
  const file = realPath(path);
  const files = new ConfigFiles();
  const source = sourcesOn(thisHost(), files).find((source) => realPath(source.path) === file);
  return entriesOf(path).map((entry) => ({
    ...entry,
    values: { ...entry.values, ...source?.plugin?.values },
    file,
    scope: 'user',
    plugin: source?.plugin?.id,
    ...(source && readSwitches(entry, source, files)),
  }));
}

function readSwitches(
  entry: ConfigEntry,
  { client, path, scope, plugin }: Source,
  files: ConfigFiles,
): Pick<DiscoveredEntry, 'off' | 'settingsError'> {
  try {
    return { off: client.switches?.({ ...entry, path, scope, plugin: plugin?.id }, files) };
  } catch (thrown) {
    return { settingsError: failed(thrown).error };
  }
}
