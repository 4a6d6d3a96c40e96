import { basename, dirname, join, resolve } from 'node:path';
import { Failure } from '../../mcp/errors.js';
import { isObject } from '../../mcp/json-text.js';
import { withCommandSplit } from './command-line.js';
import { fromDialect } from './dialects.js';
import type { ConfigEntry } from './entry.js';
import { namedEntries, type WrittenEntry, writtenEntries } from './layout.js';
import { isToml, readConfig } from './read.js';
import { tableOf } from './table.js';
import type { Syntax } from './variables.js';

/** Folders in which a client keeps the config of the project around them. */
const CLIENT_FOLDERS = [
  '.vscode',
  '.cursor',
  '.gemini',
  '.codex',
  '.zed',
  '.devin',
  '.roo',
  '.github',
  '.opencode',
  '.claude-plugin',
  '.junie/mcp',
  '.kiro/settings',
  '.kiro/agents',
  '.amazonq',
  '.amazonq/agents',
  '.amazonq/cli-agents',
  '.continue/mcpServers',
];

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

/** Every server of a client's config. `adapt` adds what is known about the client. */
export function entriesOf(
  file: string,
  config = readConfig(file),
  adapt = (entry: ConfigEntry) => entry,
): ConfigEntry[] {
  if (!isObject(config)) return [];
  const path = resolve(file);
  const folder = dirname(path);
  const entryOf = (entry: WrittenEntry, startIn?: string): ConfigEntry => ({
    ...entry,
    fields: fromDialect(entry.dialect, entry.written),
    workspace: startIn ?? folder,
    startIn,
    syntax: syntaxOf(path, entry),
    values: { configFolder: folder },
  });
  const own = writtenEntries(path, config).map((entry) => entryOf(entry, projectAround(path)));
  const projects = Object.entries(tableOf(config.projects)).flatMap(([project, section]) =>
    namedEntries(tableOf(section)).map((entry) => ({
      ...entryOf(entry, project),
      keyPath: ['projects', project, ...entry.keyPath],
      project,
    })),
  );
  return [...own, ...projects].map(adapt).map(withCommandSplit);
}

/** The project that a config belongs to, if its path tells. */
function projectAround(file: string): string | undefined {
  const folder = dirname(file);
  for (const nested of CLIENT_FOLDERS) {
    const project = resolve(folder, nested.replace(/[^/]+/g, '..'));
    if (join(project, nested) === folder) return project;
  }
  const isOpencodes = /^opencode\.jsonc?$/.test(basename(file)) && basename(folder) !== 'opencode';
  return isOpencodes || basename(file) === '.mcp.json' ? folder : undefined;
}

function syntaxOf(file: string, { dialect, written }: WrittenEntry): Syntax {
  if (dialect === 'opencode' || dialect === 'continue') return dialect;
  // Continue's JSON files take its own references, and those of the client that they were copied from.
  if (basename(dirname(file)) === 'mcpServers' && /\$\{\{/.test(JSON.stringify(written)))
    return 'continue';
  // Goose fills in variables only in a URL and its headers.
  if (dialect === 'goose') return tableOf(written).uri ? 'shell' : 'none';
  if (isToml(file)) return 'none';
  if (/^mcp_config(\.local)?\.json$/.test(basename(file))) return 'files';
  return basename(dirname(file)) === '.gemini' ? 'shell' : 'braces';
}
