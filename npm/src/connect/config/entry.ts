import { resolve } from 'node:path';
import { parseEnv } from 'node:util';
import { Failure } from '../errors.js';
import { checkHeaders, checkUrl } from '../http-syntax.js';
import { isObject } from '../json-text.js';
import type { Target } from '../types.js';
import { readText } from './read.js';
import { Variables } from './variables.js';

/** One server in a client's config, not yet checked or expanded. */
export interface ConfigEntry {
  name: string;
  fields: unknown;
  /** What `${workspaceFolder}` stands for. */
  workspace: string;
  /** Where the client would start the server, if not in the current directory. */
  startIn?: string;
}

/** What the command line puts in place of the entry's own values. */
export interface Overrides {
  env?: Record<string, string>;
  /** With lower-case names. */
  headers?: Record<string, string>;
  cwd?: string;
}

export function readEntry(entry: ConfigEntry, overrides: Overrides = {}): Target {
  const { name, workspace, startIn } = entry;
  const variables = new Variables(name, workspace, { ...process.env, ...overrides.env });
  const fields = new Fields(entry, variables);
  const configured = { name, secrets: variables.secrets };

  const url = fields.text('url') || fields.text('serverUrl') || fields.text('httpUrl');
  if (url) {
    const own = fields.table('headers', (key) => overrides.headers?.[key.toLowerCase()]);
    const headers = { ...checkHeaders(own), ...overrides.headers };
    const sse = fields.text('type') === 'sse';
    return { kind: 'url', url: checkUrl(url), headers, sse, ...configured };
  }

  const command = fields.text('command');
  if (!command) throw new Failure({ code: 'invalid_entry', server: name });
  const envFile = fields.text('envFile');
  const env = {
    ...(envFile ? readEnvFile(resolve(workspace, envFile)) : {}),
    ...fields.table('env', (key) => overrides.env?.[key]),
    ...overrides.env,
  };
  const ownCwd = overrides.cwd === undefined && fields.text('cwd');
  const cwd = ownCwd ? resolve(startIn ?? '.', ownCwd) : (overrides.cwd ?? startIn);
  return { kind: 'stdio', command, args: fields.list('args'), env, cwd, ...configured };
}

function readEnvFile(file: string): Record<string, string> {
  return parseEnv(readText(file)) as Record<string, string>;
}

/** An entry's fields, checked and expanded as they are read. `null` means absent. */
class Fields {
  private readonly values: Record<string, unknown>;

  constructor(
    private readonly entry: ConfigEntry,
    private readonly variables: Variables,
  ) {
    this.values = isObject(entry.fields) ? entry.fields : {};
  }

  text(field: string): string {
    return this.expand(this.values[field] ?? '', field);
  }

  list(field: string): string[] {
    const items = this.values[field] ?? [];
    if (!Array.isArray(items)) throw this.invalid(field);
    return items.map((item, index) => this.expand(item, `${field}[${index}]`));
  }

  /** An overridden value is not expanded, so a flag can stand in for a prompt such as `${input:key}`. */
  table(field: string, override: (key: string) => string | undefined): Record<string, string> {
    const members = this.values[field] ?? {};
    if (!isObject(members)) throw this.invalid(field);
    const present = Object.entries(members).filter(([, value]) => value !== null);
    return Object.fromEntries(
      present.map(([key, value]) => [key, override(key) ?? this.expand(value, `${field}.${key}`)]),
    );
  }

  private expand(value: unknown, field: string): string {
    if (typeof value === 'object') throw this.invalid(field);
    return this.variables.expand(String(value));
  }

  private invalid(field: string): Failure {
    return new Failure({ code: 'invalid_entry', server: this.entry.name, field });
  }
}
