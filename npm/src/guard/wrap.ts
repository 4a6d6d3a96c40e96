// Rewrites a client's config entry so that it starts the server through the guard. A reference such
// as `${env:KEY}` is kept: the client expands it, and it is not a secret.
import { resolve } from 'node:path';
import { toDialect } from '../discovery/config/dialects.js';
import type { ConfigEntry } from '../discovery/config/entry.js';
import { REFERENCES } from '../discovery/config/variables.js';
import { isObject } from '../mcp/json-text.js';
import type { Fields } from '../mcp/jsonrpc.js';
import { showCommand } from '../mcp/secrets/command.js';
import { isHarmlessArgument, isHarmlessSetting } from '../mcp/secrets/harmless.js';
import { findSecrets } from '../mcp/secrets/locate.js';
import { isSecretName } from '../mcp/secrets/recognise.js';
import { showUrl, SCHEME as URL_SCHEME } from '../mcp/secrets/url.js';

const URL_FIELDS = ['httpUrl', 'url', 'serverUrl'];
/** `transportType` is from Cline's older format. */
const TYPE_FIELDS = ['type', 'transportType'];
/** The fields that become the guard's arguments. `path` is from Zed's older format. */
const REPLACED = [
  ...URL_FIELDS,
  ...['command', 'args', 'path', 'headers'],
  ...['http_headers', 'env_http_headers', 'bearer_token_env_var'],
];
/** Sign-in settings that only the client itself can use. */
const UNSUPPORTED = [
  'oauth',
  'auth',
  'authProviderType',
  'http_headers_helper',
  'headersHelper',
  'requestOptions',
];
const SCHEME = /^(Bearer|Basic|Token) +/i;

export interface Wrapped {
  /** In the entry's own dialect. */
  fields: Fields;
  /** The placeholders that replace the entry's secrets. */
  placeholders: string[];
  leftOut: string[];
}

/** `launcher` is the command that starts the guard, with its flags. */
export function wrapEntry(
  { fields, dialect, syntax, startIn = '.' }: ConfigEntry,
  launcher: string[],
): Wrapped {
  const entry = isObject(fields) ? fields : {};
  // Goose fills in the references of a URL and its headers, but not those of arguments.
  const mask = new Mask(dialect === 'goose' ? undefined : REFERENCES[syntax ?? 'braces']);
  const url = URL_FIELDS.map((field) => entry[field]).find(Boolean);
  const directory = resolve(startIn, typeof entry.cwd === 'string' ? entry.cwd : '.');
  const server = url
    ? [...headersOf(entry, mask).flatMap((header) => ['--header', header]), mask.url(String(url))]
    : [
        '--',
        ...mask.command(
          [entry.command, ...(Array.isArray(entry.args) ? entry.args : [])],
          directory,
        ),
      ];

  const kept = Object.entries(entry)
    .filter(([key]) => !REPLACED.includes(key) && !UNSUPPORTED.includes(key))
    .map(([key, value]) => [
      key,
      TYPE_FIELDS.includes(key) && url ? 'stdio' : mask.field(key, value),
    ]);
  const [command, ...args] = [...launcher, ...server];
  return {
    fields: toDialect(dialect, { command, args, ...Object.fromEntries(kept) }),
    placeholders: [...mask.placeholders],
    leftOut: UNSUPPORTED.filter((key) => key in entry),
  };
}

function headersOf(entry: Fields, mask: Mask): string[] {
  const table = (field: string) => Object.entries(isObject(entry[field]) ? entry[field] : {});
  const given = [...table('headers'), ...table('http_headers')].filter(([, text]) => text !== null);
  const token = entry.bearer_token_env_var;
  return [
    ...given.map(([name, value]) => `${name}: ${mask.value(name, value)}`),
    ...table('env_http_headers').map(
      ([name, variable]) => `${name}: ${mask.placeholder(variable)}`,
    ),
    ...(token ? [`Authorization: Bearer ${mask.placeholder(token)}`] : []),
  ];
}

/** Replaces what may be a secret with a placeholder such as `<API_KEY>`. */
class Mask {
  readonly placeholders = new Set<string>();

  constructor(private readonly references?: RegExp) {}

  placeholder(name: unknown): string {
    this.placeholders.add(`<${name}>`);
    return `<${name}>`;
  }

  /** The value of a variable or a header. Any of these may be a secret. */
  value(name: string, value: unknown): unknown {
    const text = String(value ?? '');
    const scheme = SCHEME.exec(text)?.[0] ?? '';
    if (isHarmlessSetting(name, text)) return value;
    return this.isReference(text) ? value : scheme + this.placeholder(name);
  }

  url(url: string): string {
    return showUrl(url, this.hide);
  }

  command(words: unknown[], directory: string): string[] {
    return showCommand(words.map(String), { directory, hide: this.hide, keep: isHarmlessArgument });
  }

  /** Keeps a reference, also in `Name: ${X}`, `user:${X}` and `${X}/rest/of/path`. */
  private readonly hide = (text: string): string => {
    const rest = text.replace(/^[\w-]+: ?(?=.*[${])|(?<=\})[/\\][\w./\\-]*$/g, '');
    return this.isReference(rest) ? text : this.placeholder('secret');
  };

  /** Other fields are kept, so that the client still applies them to the guard and the server. */
  field(key: string, value: unknown): unknown {
    // Goose's `env_keys` has the names of secrets, and not their values.
    if (key === 'env_keys') return value;
    if (Array.isArray(value)) return value.map((item) => this.field(key, item));
    if (isObject(value)) {
      const hide = key === 'env' ? this.value : this.field;
      const members = Object.entries(value).map(([name, item]) => [
        name,
        hide.call(this, name, item),
      ]);
      return Object.fromEntries(members);
    }
    if (typeof value !== 'string') return value;
    if (isSecretName(key)) return this.value(key, value);
    if (URL_SCHEME.test(value)) return this.url(value);
    const secrets = findSecrets([value]).filter((secret) => !this.isReference(secret));
    return secrets.length > 0 ? this.placeholder(key) : value;
  }

  /** A default, as in `${KEY:-abc}`, may be the secret itself. */
  private isReference(text: string): boolean {
    const rest = this.references ? text.replace(this.references, '') : text;
    return /^[\s:]*$/.test(rest.replace(SCHEME, '')) && !/:-[^}]/.test(text);
  }
}
