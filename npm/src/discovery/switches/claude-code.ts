// See https://code.claude.com/docs/en/mcp and https://code.claude.com/docs/en/managed-mcp.
import { join } from 'node:path';
import { exists, realPath } from '../../files/paths.js';
import { foldersToRepositoryRoot } from '../../files/repository.js';
import { matchesWildcard } from '../../text/wildcard.js';
import { listOf, type Table, tableOf } from '../config/table.js';
import { Variables } from '../config/variables.js';
import { projectOf, type SwitchedEntry, type Switches } from './switches.js';

export interface ClaudeCodePaths {
  cwd: string;
  /** `.claude.json`, which records the user's choices for each project. */
  state: string;
  settings: string;
  managedSettings: string[];
  managedServers?: string;
}

export function claudeCodeSwitches(paths: ClaudeCodePaths): Switches {
  const { cwd, managedServers } = paths;
  let choices: Map<string, Table> | undefined;

  return (entry, files) => {
    const isManaged = entry.path === managedServers;
    // While an administrator's list exists, no other server is loaded.
    if (!isManaged && managedServers && exists(managedServers)) return 'blocked';

    choices ??= choicesByProject(files.read(paths.state));
    const folders = entry.project ? [entry.project] : foldersToRepositoryRoot(cwd);
    const chosen = folders.map((folder) => tableOf(choices?.get(realPath(folder))));
    const name = entry.plugin ? `plugin:${entry.plugin.split('@')[0]}:${entry.name}` : entry.name;
    const isIn = (key: string, tables: Table[]) =>
      tables.some((table) => listOf(table[key]).includes(name));
    if (isIn('disabledMcpServers', chosen)) return 'disabled';

    const inProject = (projectOf(entry) ? folders : []).flatMap((folder) =>
      ['settings.json', 'settings.local.json'].map((name) => join(folder, '.claude', name)),
    );
    const managed = paths.managedSettings.map((path) => files.read(path));
    const all = [...managed, ...[paths.settings, ...inProject].map((path) => files.read(path))];
    // An administrator's settings come first, and then the most local.
    const byRank = [...managed, ...all.toReversed()];
    if (entry.plugin && !isPluginEnabled(entry.plugin, byRank)) return 'disabled';
    if (entry.scope === 'project' && isIn('disabledMcpjsonServers', [...chosen, ...all]))
      return 'rejected';

    if (rulesIn(all, 'deniedMcpServers').some((rule) => matches(rule, entry))) return 'blocked';
    // An administrator's entry is exempt from the allow list, unless the user's variables can change it.
    if (isManaged && !JSON.stringify(entry.fields).includes('${')) return undefined;
    const isLocked = managed.some((table) => table.allowManagedMcpServersOnly === true);
    return isAllowed(entry, isLocked ? managed : all) ? undefined : 'blocked';
  };
}

function isPluginEnabled(id: string, settings: Table[]): boolean {
  const choices = settings.map(({ enabledPlugins }) => tableOf(enabledPlugins)[id]);
  return Boolean(choices.find((choice) => choice !== undefined));
}

function choicesByProject({ projects }: Table): Map<string, Table> {
  const sections = Object.entries(tableOf(projects));
  return new Map(sections.map(([folder, section]) => [realPath(folder), tableOf(section)]));
}

function rulesIn(settings: Table[], key: string): Table[] {
  return settings.flatMap((table) => listOf(table[key]).map(tableOf));
}

/** An empty list allows nothing. A name counts only if no rule gives a command, or a URL. */
function isAllowed(entry: SwitchedEntry, settings: Table[]): boolean {
  if (!settings.some(({ allowedMcpServers }) => Array.isArray(allowedMcpServers))) return true;
  const rules = rulesIn(settings, 'allowedMcpServers');
  const key = tableOf(entry.fields).url ? 'serverUrl' : 'serverCommand';
  const exact = rules.filter((rule) => key in rule);
  return (exact.length > 0 ? exact : rules).some((rule) => matches(rule, entry));
}

function matches({ serverName, serverCommand, serverUrl }: Table, entry: SwitchedEntry): boolean {
  const { command, args, url } = tableOf(entry.fields);
  const expand = (value: unknown) => expanded(String(value), entry);
  if (serverUrl) return Boolean(url) && matchesUrl(expand(serverUrl), expand(url));
  if (!serverCommand) return serverName === entry.name;
  const line = (words: unknown[]) => JSON.stringify(words.map(expand));
  return !url && line(listOf(serverCommand)) === line([command, ...listOf(args)]);
}

/** A reference to a variable that is not set is compared as it is written. */
function expanded(text: string, { name, workspace }: SwitchedEntry): string {
  try {
    return new Variables(name, workspace, process.env).expand(text);
  } catch {
    return text;
  }
}

/** The origin ignores case and a final dot. A pattern without a path matches every path. */
function matchesUrl(pattern: string, url: string): boolean {
  const [wanted, actual] = [splitUrl(pattern), splitUrl(url)];
  return (
    matchesWildcard(wanted.origin, actual.origin) &&
    matchesWildcard(wanted.path || '*', actual.path || '/')
  );
}

function splitUrl(text: string): { origin: string; path: string } {
  const [, origin = text, path = ''] = /^([^/]*\/\/[^/?#]*)(.*)$/s.exec(text) ?? [];
  return { origin: origin.toLowerCase().replace(/\.(?=(:[\d*]+)?$)/, ''), path };
}
