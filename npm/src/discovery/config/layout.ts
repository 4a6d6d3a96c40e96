// Where in a config the servers are. The shape decides, so a copied or renamed file is read too.
import { basename, dirname, parse } from 'node:path';
import { isObject } from '../../mcp/json-text.js';
import type { Dialect } from './dialects.js';
import { listOf, type Table, tableOf } from './table.js';

/** An entry as its file has it. */
export interface WrittenEntry {
  name: string;
  /** The keys and indexes that lead to the entry from the top of its file. */
  keyPath: (string | number)[];
  dialect: Dialect;
  written: unknown;
}

/** Of two entries with one name, the later in this list counts. */
const SERVER_TABLES = [
  ['mcp.servers'],
  ['mcp', 'servers'],
  ['context_servers'],
  ['mcp_servers'],
  ['servers'],
  ['mcpServers'],
];
/** Goose's extensions that are part of Goose itself. */
const GOOSE_OWN = ['builtin', 'platform', 'frontend'];

export function writtenEntries(file: string, config: Table): WrittenEntry[] {
  const entries = [...namedEntries(config), ...continueEntries(config)];
  return entries.length > 0 ? entries : bareEntries(file, config);
}

export function namedEntries(config: Table): WrittenEntry[] {
  const tables = SERVER_TABLES.filter((path) => !isServer(valueAt(config, path)));
  const entries = [
    ...membersAt(config, ['extensions'], 'goose').filter(({ written }) => isGooseServer(written)),
    ...membersAt(config, ['mcp'], 'opencode').filter(({ written }) => isServer(written)),
    ...tables.flatMap((path) => membersAt(config, path)),
  ];
  return [...new Map(entries.map((entry) => [entry.name, entry])).values()];
}

function continueEntries({ mcpServers }: Table): WrittenEntry[] {
  return listOf(mcpServers).flatMap((written, index): WrittenEntry[] => {
    // A plugin's manifest has a list of paths under the same key.
    if (!isObject(written)) return [];
    const name = String(written.name ?? written.uses ?? index + 1);
    return [{ name, keyPath: ['mcpServers', index], dialect: 'continue', written }];
  });
}

/** A file that is only a map of servers or, in Continue's folder, only one server. */
function bareEntries(file: string, config: Table): WrittenEntry[] {
  if (basename(dirname(file)) === 'mcpServers' && isServer(config)) {
    return [{ name: parse(file).name, keyPath: [], dialect: 'common', written: config }];
  }
  // Other settings have a `command` too, and it must not be run.
  if (/^settings\b/.test(basename(file))) return [];
  const members = membersAt(config, []).filter(({ name }) => name !== '$schema');
  const servers = members.filter(({ written }) => isServer(written));
  return /mcp/i.test(basename(file)) || servers.length === members.length ? servers : [];
}

function membersAt(config: Table, path: string[], dialect?: Dialect): WrittenEntry[] {
  return Object.entries(tableOf(valueAt(config, path))).map(([name, written]) => ({
    name,
    keyPath: [...path, name],
    dialect: dialect ?? dialectOf(tableOf(written)),
    written,
  }));
}

function valueAt(config: Table, path: string[]): unknown {
  return path.reduce<unknown>((value, key) => tableOf(value)[key], config);
}

function dialectOf({ transport, command, type }: Table): Dialect {
  if (isServer(transport)) return 'cline';
  return Array.isArray(command) || type === 'remote' ? 'opencode' : 'common';
}

function isServer(value: unknown): boolean {
  const { command, url } = tableOf(value);
  return typeof command === 'string' || Array.isArray(command) || typeof url === 'string';
}

function isGooseServer(value: unknown): boolean {
  const { type, cmd, uri } = tableOf(value);
  return !GOOSE_OWN.includes(String(type)) && Boolean(cmd ?? uri ?? type === 'inline_python');
}
