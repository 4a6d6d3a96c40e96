// What a client calls the fields that wrapping an entry changes.
import { isObject } from '../mcp/json-text.js';
import type { Fields } from '../mcp/jsonrpc.js';

export interface Dialect {
  command: string;
  /** Absent if `command` is a list that holds the arguments too. */
  args?: string;
  env: string;
  url: string;
  headers: string;
  /** The values of `type`. */
  local: string;
  remote: string;
}

const COMMON: Dialect = {
  command: 'command',
  args: 'args',
  env: 'env',
  url: 'url',
  headers: 'headers',
  local: 'stdio',
  remote: 'http',
};
const CODEX = { ...COMMON, headers: 'http_headers' };
const GOOSE = { ...COMMON, command: 'cmd', env: 'envs', url: 'uri', remote: 'streamable_http' };
const OLD_ZED = { ...COMMON, command: 'path' };
const OPENCODE = {
  ...COMMON,
  args: undefined,
  env: 'environment',
  local: 'local',
  remote: 'remote',
};

export const URL_FIELDS = ['httpUrl', 'url', 'serverUrl', 'uri'];

export function dialectOf(fields: Fields, isToml: boolean): Dialect {
  if (isToml) return CODEX;
  if ('cmd' in fields || 'uri' in fields) return GOOSE;
  if (Array.isArray(fields.command) || fields.type === 'remote') return OPENCODE;
  return 'path' in fields && !('command' in fields) ? OLD_ZED : COMMON;
}

export function urlOf(fields: Fields): string | undefined {
  return URL_FIELDS.map((key) => fields[key])
    .find(Boolean)
    ?.toString();
}

/** The command and its arguments, with no variable filled in. */
export function wordsOf(fields: Fields, { command, args }: Dialect): unknown[] {
  return [fields[command] ?? [], (args && fields[args]) ?? []].flat();
}

export function withWords(fields: Fields, { command, args }: Dialect, words: unknown[]): Fields {
  if (!args) return { ...fields, [command]: words };
  const own = { [command]: words[0], [args]: words.slice(1) };
  // The first spread puts `args` next to `command`, where a new member is then written.
  return { ...own, ...fields, ...own };
}

export function membersOf(value: unknown): [string, unknown][] {
  return Object.entries(isObject(value) ? value : {}).filter(([, item]) => item !== null);
}

export function without(fields: Fields, keys: string[]): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([key]) => !keys.includes(key)));
}
