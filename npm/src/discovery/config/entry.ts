import { resolve } from 'node:path';
import { parseEnv } from 'node:util';
import { Failure } from '../../mcp/errors.js';
import { checkHeaders, checkUrl } from '../../mcp/http-syntax.js';
import { isObject } from '../../mcp/json-text.js';
import type { Target } from '../../mcp/types.js';
import { plainFile, readText } from './read.js';
import { type Syntax, Variables } from './variables.js';

/** One server in a client's config, not yet checked or expanded. */
export interface ConfigEntry {
  name: string;
  fields: unknown;
  /** What `${workspaceFolder}` stands for. */
  workspace: string;
  /** Where the client would start the server, if not in the current directory. */
  startIn?: string;
  syntax?: Syntax;
  /** The project that the entry is for, in a config that has entries for many. */
  project?: string;
}

/** What the command line puts in place of the entry's own values. */
export interface Overrides {
  env?: Record<string, string>;
  /** With lower-case names. */
  headers?: Record<string, string>;
  cwd?: string;
}

export function readEntry(entry: ConfigEntry, overrides: Overrides = {}): Target {
  const { name, workspace, startIn, syntax } = entry;
  const variables = new Variables(name, workspace, { ...process.env, ...overrides.env }, syntax);
  const fields = new Fields(entry, variables);
  const configured = { name, secrets: variables.secrets };

  const url = fields.text('httpUrl') || fields.text('url') || fields.text('serverUrl');
  if (url) {
    const override = (key: string) => overrides.headers?.[key.toLowerCase()];
    const own = {
      ...fields.table('headers', override),
      ...codexHeaders(fields, variables, override),
    };
    const headers = { ...checkHeaders(own), ...overrides.headers };
    const sse = fields.text('type') === 'sse';
    return { kind: 'url', url: checkUrl(url), headers, sse, ...configured };
  }

  const command = fields.text('command');
  if (!command) throw new Failure({ code: 'invalid_entry', server: name });
  const envFile = fields.text('envFile');
  const env = {
    ...(envFile ? readEnvFile(resolve(workspace, envFile)) : {}),
    ...valuesOf(
      variables,
      fields.list('env_vars').map((name) => [name, name]),
    ),
    ...fields.table('env', (key) => overrides.env?.[key]),
    ...overrides.env,
  };
  const ownCwd = overrides.cwd === undefined && fields.text('cwd');
  const cwd = ownCwd ? resolve(startIn ?? '.', ownCwd) : (overrides.cwd ?? startIn);
  // mcp-remote, for one, fills in its own arguments from the variables that the entry gives it.
  const args = fields.list('args', Object.keys(env));
  return { kind: 'stdio', command, args, env, cwd, ...configured };
}

/** Codex has no references: its fields name the variables. */
function codexHeaders(
  fields: Fields,
  variables: Variables,
  override: (key: string) => string | undefined,
): Record<string, string> {
  const token = !override('authorization') && fields.text('bearer_token_env_var');
  return {
    ...fields.table('http_headers'),
    ...valuesOf(variables, Object.entries(fields.table('env_http_headers'))),
    ...(token && { Authorization: `Bearer ${variables.valueOf(token)}` }),
  };
}

/** Each key with the value of its variable, if that is set. */
function valuesOf(
  variables: Variables,
  pairs: [key: string, name: string][],
): Record<string, string> {
  const set = pairs.filter(([, name]) => variables.has(name));
  return Object.fromEntries(set.map(([key, name]) => [key, variables.valueOf(name)]));
}

function readEnvFile(file: string): Record<string, string> {
  return parseEnv(readText(plainFile(file))) as Record<string, string>;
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

  list(field: string, kept?: string[]): string[] {
    const items = this.values[field] ?? [];
    if (!Array.isArray(items)) throw this.invalid(field);
    return items.map((item, index) => this.expand(item, `${field}[${index}]`, kept));
  }

  /** An overridden value is not expanded, so a flag can stand in for a prompt such as `${input:key}`. */
  table(field: string, override?: (key: string) => string | undefined): Record<string, string> {
    const members = this.values[field] ?? {};
    if (!isObject(members)) throw this.invalid(field);
    const present = Object.entries(members).filter(([, value]) => value !== null);
    return Object.fromEntries(
      present.map(([key, value]) => [
        key,
        override?.(key) ?? this.expand(value, `${field}.${key}`),
      ]),
    );
  }

  private expand(value: unknown, field: string, kept?: string[]): string {
    if (typeof value === 'object') throw this.invalid(field);
    return this.variables.expand(String(value), kept);
  }

  private invalid(field: string): Failure {
    return new Failure({ code: 'invalid_entry', server: this.entry.name, field });
  }
}
