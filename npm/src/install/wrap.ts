// Puts an entry, as it is written, behind the guard, and takes it out again.
import { isAbsolute } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { parseHeaderEnv } from '../discovery/from-env.js';
import { guardArguments, parseGuardArguments } from '../discovery/unwrap.js';
import type { Fields } from '../mcp/jsonrpc.js';
import { showUrl } from '../mcp/secrets/url.js';
import {
  type Dialect,
  membersOf,
  URL_FIELDS,
  urlOf,
  without,
  withWords,
  wordsOf,
} from './dialect.js';
import type { Undo } from './undo.js';

/** Settings of the client's own sign-in, which `forecall login` replaces. */
export const SIGN_IN_FIELDS = ['oauth', 'auth', 'scopes', 'oauth_resource'];
const CODEX_HEADER_FIELDS = ['env_http_headers', 'bearer_token_env_var'];
const URL_VARIABLE = 'FORECALL_URL';
const HEADER_VARIABLE = 'FORECALL_HEADER_';

/** `launcher` is the command that starts the guard, with its flags. */
export function wrap(fields: Fields, dialect: Dialect, launcher: string[]): Fields {
  const url = urlOf(fields);
  if (url) return wrapUrl(url, fields, dialect, launcher);
  return withWords(fields, dialect, [...launcher, '--', ...wordsOf(fields, dialect)]);
}

/** Secrets go into variables, since any user of the machine can read a process's arguments. */
function wrapUrl(url: string, fields: Fields, dialect: Dialect, launcher: string[]): Fields {
  const env: Fields = {};
  const headers = membersOf(fields[dialect.headers]).map(([name, value], index) => {
    const variable = `${HEADER_VARIABLE}${index + 1}`;
    env[variable] = value;
    return `${name}: ${variable}`;
  });
  const token = fields.bearer_token_env_var;
  const named = [
    ...membersOf(fields.env_http_headers).map(([name, variable]) => [`${name}:`, variable]),
    ...(token ? [['Authorization: Bearer', token]] : []),
  ];
  headers.push(...named.map((header) => header.join(' ')));
  const mayHoldSecret = /[$?{]/.test(url) || showUrl(url, () => '') !== url;
  if (mayHoldSecret) env[URL_VARIABLE] = url;

  const replaced = [...URL_FIELDS, dialect.headers, ...CODEX_HEADER_FIELDS, ...SIGN_IN_FIELDS];
  const wrapped = withWords(without(fields, replaced), dialect, [
    ...launcher,
    ...headers.flatMap((header) => ['--header-env', header]),
    ...(mayHoldSecret ? ['--url-env', URL_VARIABLE] : [url]),
  ]);
  if ('type' in fields) wrapped.type = dialect.local;
  if (Object.keys(env).length > 0)
    wrapped[dialect.env] = { ...Object(fields[dialect.env]), ...env };
  // Codex hands a command only the variables that its entry names.
  if (named.length > 0) wrapped.env_vars = named.map(([, variable]) => variable);
  return wrapped;
}

/** The guard's arguments, if the entry starts the guard. */
export function guardArgumentsOf(fields: Fields, dialect: Dialect): string[] | undefined {
  const [command = '', ...args] = wordsOf(fields, dialect).map(String);
  return guardArguments({ kind: 'stdio', command, args });
}

/** Points a guarded entry at this Node and this Forecall, if it names them by their full paths. */
export function relocate(fields: Fields, dialect: Dialect, launcher: string[]): Fields {
  const words = wordsOf(fields, dialect);
  const hasPaths = words[2] === 'guard' && words.slice(0, 2).map(String).every(isAbsolute);
  return hasPaths
    ? withWords(fields, dialect, [...launcher.slice(0, 2), ...words.slice(2)])
    : fields;
}

/** Keeps what the user has edited since. Undefined if the guard's flags have no place in an entry. */
export function unwrap(fields: Fields, dialect: Dialect, undo?: Undo): Fields | undefined {
  if (undo && isDeepStrictEqual(fields, undo.wrapped)) return undo.original;
  const flags = parseGuardArguments(guardArgumentsOf(fields, dialect) ?? []);
  if (!flags || (flags.config ?? flags.env ?? flags.cwd) !== undefined) return undefined;
  const original = undo?.original ?? {};

  const count = flags.command?.length;
  if (count || flags.stdio) {
    const words = count ? wordsOf(fields, dialect).slice(-count) : [flags.stdio];
    const { args } = dialect;
    const hadNoArgs = args && words.length === 1 && !(args in original);
    return without(withWords(fields, dialect, words), hadNoArgs ? [args] : []);
  }
  return unwrapUrl(fields, dialect, flags, original);
}

type GuardFlags = NonNullable<ReturnType<typeof parseGuardArguments>>;

function unwrapUrl(fields: Fields, dialect: Dialect, flags: GuardFlags, original: Fields) {
  const env = new Map(membersOf(fields[dialect.env]));
  const take = (variable: string) => {
    const value = env.get(variable);
    env.delete(variable);
    return value;
  };
  const url = flags['url-env'] ? take(flags['url-env']) : (flags.url ?? flags.operands[0]);
  if (!url) return undefined;
  const entry = {
    [URL_FIELDS.find((key) => original[key]) ?? dialect.url]: url,
    ...without(fields, [dialect.command, 'args', dialect.env, 'env_vars']),
    ...Object.fromEntries(membersOf(original).filter(([key]) => SIGN_IN_FIELDS.includes(key))),
  };
  if ('type' in fields) entry.type = original.type ?? dialect.remote;
  const add = (table: string, name: string, value: unknown) => {
    entry[table] = { ...Object(entry[table]), [name]: value };
  };

  for (const header of flags.header ?? []) {
    const [name = '', ...value] = header.split(':');
    add(dialect.headers, name, value.join(':').trim());
  }
  for (const text of flags['header-env'] ?? []) {
    const header = parseHeaderEnv(text);
    if (!header) return undefined;
    const { name, scheme, variable } = header;
    if (env.has(variable)) add(dialect.headers, name, scheme + take(variable));
    else if (!('env_vars' in fields)) return undefined;
    else if (scheme) entry.bearer_token_env_var = variable;
    else add('env_http_headers', name, variable);
  }
  for (const [name, value] of env) add(dialect.env, name, value);
  return entry;
}
