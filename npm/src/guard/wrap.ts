// A client's entry as it should be with the guard in the server's place. Nothing in it is expanded:
// a reference such as `${env:KEY}` is the client's to fill in, and is no secret.
import { resolve } from 'node:path';
import type { ConfigEntry } from '../discovery/config/entry.js';
import { REFERENCES } from '../discovery/config/variables.js';
import { isObject } from '../mcp/json-text.js';
import { showCommand } from '../mcp/secrets/command.js';
import { findSecrets } from '../mcp/secrets/locate.js';
import { isSecretName } from '../mcp/secrets/recognise.js';
import { showUrl, SCHEME as URL_SCHEME } from '../mcp/secrets/url.js';
import type { Fields } from './message.js';

const URL_FIELDS = ['httpUrl', 'url', 'serverUrl'];
/** What the guard's arguments take over. `path` is from Zed's older shape. */
const REPLACED = [
  ...URL_FIELDS,
  ...['command', 'args', 'path', 'headers'],
  ...['http_headers', 'env_http_headers', 'bearer_token_env_var'],
];
/** Ways to sign in that only the client itself can follow. */
const UNSUPPORTED = ['oauth', 'auth', 'authProviderType', 'http_headers_helper', 'headersHelper'];
const SCHEME = /^(Bearer|Basic|Token) +/i;

export interface Wrapped {
  fields: Fields;
  /** What stands in the entry in the place of its secrets. */
  placeholders: string[];
  leftOut: string[];
}

/** `launcher` is the command that starts the guard, with its flags. */
export function wrapEntry(
  { fields, syntax, startIn = '.' }: ConfigEntry,
  launcher: string[],
): Wrapped {
  const old = isObject(fields) ? fields : {};
  const mask = new Mask(REFERENCES[syntax ?? 'braces']);
  const url = URL_FIELDS.map((field) => old[field]).find(Boolean);
  const directory = resolve(startIn, typeof old.cwd === 'string' ? old.cwd : '.');
  const server = url
    ? [...headersOf(old, mask).flatMap((header) => ['--header', header]), mask.url(String(url))]
    : [
        '--',
        ...mask.command([old.command, ...(Array.isArray(old.args) ? old.args : [])], directory),
      ];

  const kept = Object.entries(old)
    .filter(([key]) => !REPLACED.includes(key) && !UNSUPPORTED.includes(key))
    .map(([key, value]) => [key, key === 'type' && url ? 'stdio' : mask.field(key, value)]);
  const [command, ...args] = [...launcher, ...server];
  return {
    fields: { command, args, ...Object.fromEntries(kept) },
    placeholders: [...mask.placeholders],
    leftOut: UNSUPPORTED.filter((key) => key in old),
  };
}

function headersOf(old: Fields, mask: Mask): string[] {
  const table = (field: string) => Object.entries(isObject(old[field]) ? old[field] : {});
  const given = [...table('headers'), ...table('http_headers')].filter(([, text]) => text !== null);
  const token = old.bearer_token_env_var;
  return [
    ...given.map(([name, value]) => `${name}: ${mask.value(name, value)}`),
    ...table('env_http_headers').map(([name, variable]) => `${name}: ${mask.hold(variable)}`),
    ...(token ? [`Authorization: Bearer ${mask.hold(token)}`] : []),
  ];
}

class Mask {
  readonly placeholders = new Set<string>();

  constructor(private readonly references?: RegExp) {}

  hold(name: unknown): string {
    this.placeholders.add(`<${name}>`);
    return `<${name}>`;
  }

  /** A variable or a header, any of which may be a secret. */
  value(name: string, value: unknown): unknown {
    const text = String(value ?? '');
    const scheme = SCHEME.exec(text)?.[0] ?? '';
    return this.isReference(text) ? value : scheme + this.hold(name);
  }

  url(url: string): string {
    return showUrl(url, this.hide);
  }

  command(words: unknown[], directory: string): string[] {
    return showCommand(words.map(String), { directory, hide: this.hide });
  }

  /** A reference stays, also after a header's or a user's name, or before the rest of a path. */
  private readonly hide = (text: string): string => {
    const core = text.replace(/^[\w-]+: ?(?=.*\$)|(?<=\})[/\\][\w./\\-]*$/g, '');
    return this.isReference(core) ? text : this.hold('secret');
  };

  /** Any other field stays, and so the client still applies it to the guard and its child. */
  field(key: string, value: unknown): unknown {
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
    return secrets.length > 0 ? this.hold(key) : value;
  }

  /** A default, as in `${KEY:-abc}`, may be the secret itself. */
  private isReference(text: string): boolean {
    const rest = this.references ? text.replace(this.references, '') : text;
    return /^[\s:]*$/.test(rest.replace(SCHEME, '')) && !/:-[^}]/.test(text);
  }
}
