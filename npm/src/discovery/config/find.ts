import { basename, dirname, resolve } from 'node:path';
import { Failure } from '../../mcp/errors.js';
import { isObject } from '../../mcp/json-text.js';
import type { ConfigEntry } from './entry.js';
import { isToml, readConfig } from './read.js';
import type { Syntax } from './variables.js';

/** Folders in which a client keeps the config of the project around them. */
const CLIENT_FOLDERS = ['.vscode', '.cursor', '.gemini', '.codex', '.zed', '.devin'];

/** The named server of a client's config. */
export function findEntry(file: string, name: string | undefined): ConfigEntry {
  return chooseEntry(entriesOf(file), file, name);
}

/** As in Claude Code, an entry for the current project hides the user's own. */
export function chooseEntry<Entry extends ConfigEntry>(
  entries: Entry[],
  file: string,
  name: string | undefined,
): Entry {
  const named = entries.filter((entry) => entry.name === name);
  const entry = named.find(({ project }) => project && resolve(project) === resolve()) ?? named[0];
  if (entry) return entry;
  const known = [...new Set(entries.map((entry) => entry.name))];
  throw new Failure({ code: 'unknown_server', file, server: name, known });
}

/** Every server of a client's config. */
export function entriesOf(file: string, config = readConfig(file)): ConfigEntry[] {
  if (!isObject(config)) return [];
  const folder = dirname(resolve(file));
  const isNested = CLIENT_FOLDERS.includes(basename(folder));
  const workspace = isNested ? dirname(folder) : folder;
  const startIn = isNested || basename(file) === '.mcp.json' ? workspace : undefined;
  const syntax = syntaxOf(file, folder);
  const projects = Object.entries(isObject(config.projects) ? config.projects : {});
  return [
    ...serversOf(config).map((server) => ({ ...server, workspace, startIn, syntax })),
    ...projects.flatMap(([project, section]) =>
      serversOf(section).map((server) => ({
        ...server,
        workspace: project,
        startIn: project,
        syntax,
        project,
      })),
    ),
  ];
}

function syntaxOf(file: string, folder: string): Syntax {
  if (isToml(file)) return 'none';
  if (/^mcp_config(\.local)?\.json$/.test(basename(file))) return 'files';
  return basename(folder) === '.gemini' ? 'shell' : 'braces';
}

function serversOf(config: unknown): Pick<ConfigEntry, 'name' | 'fields'>[] {
  if (!isObject(config)) return [];
  const inSettings = isObject(config.mcp) ? config.mcp.servers : config['mcp.servers'];
  const groups = [
    inSettings,
    config.context_servers,
    config.mcp_servers,
    config.servers,
    config.mcpServers,
  ];
  const servers = new Map(groups.filter(isObject).flatMap((group) => Object.entries(group)));
  return [...servers].map(([name, fields]) => ({ name, fields: flatten(fields) }));
}

/** Zed once nested the command, and Codex can name a variable in a table. */
function flatten(fields: unknown): unknown {
  if (!isObject(fields)) return fields;
  const { command, env_vars: variables } = fields;
  const nameOf = (variable: unknown) => (isObject(variable) ? variable.name : variable);
  return {
    ...fields,
    ...(isObject(command) && 'path' in command && { ...command, command: command.path }),
    ...(Array.isArray(variables) && { env_vars: variables.map(nameOf) }),
  };
}
