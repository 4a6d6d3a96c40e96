import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { isFile } from '../../files/paths.js';
import { Failure } from '../../mcp/errors.js';
import { checkHeaders, checkUrl } from '../../mcp/http-syntax.js';
import { isObject } from '../../mcp/json-text.js';
import type { Target } from '../../mcp/types.js';
import type { WrittenEntry } from './layout.js';
import { readEnvFile } from './read.js';
import { tableOf } from './table.js';
import { type Syntax, Variables } from './variables.js';

/** One server in a client's config, not yet checked or expanded. */
export interface ConfigEntry extends WrittenEntry {
  /** `written`, with the common fields in place of its dialect's. */
  fields: unknown;
  /** What `${workspaceFolder}` stands for. */
  workspace: string;
  /** Where the client would start the server, if not in the current directory. */
  startIn?: string;
  syntax?: Syntax;
  /** What the client's own references stand for, such as `${CLAUDE_PLUGIN_DATA}`. */
  values?: Record<string, string>;
  /** The environment that the client passes on to a command, if more than the SDK's default. */
  inherited?: NodeJS.ProcessEnv;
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

export function variablesOf(entry: ConfigEntry, overrides: Overrides = {}): Variables {
  const { name, workspace, startIn, syntax, values } = entry;
  const projectDir = { CLAUDE_PROJECT_DIR: resolve(startIn ?? '.') };
  const env = { ...projectDir, ...process.env, ...clientVariables(entry), ...overrides.env };
  return new Variables(name, workspace, env, syntax, values);
}

/** The variables that a client has besides its environment's. */
function clientVariables({
  dialect,
  syntax,
  fields,
  workspace,
}: ConfigEntry): Record<string, string> {
  if (dialect === 'goose') {
    const own = Object.entries(tableOf(tableOf(fields).env));
    return Object.fromEntries(own.map(([name, value]) => [name, String(value)]));
  }
  if (syntax !== 'continue') return {};
  const global = process.env.CONTINUE_GLOBAL_DIR || join(homedir(), '.continue');
  const files = [global, join(workspace, '.continue'), workspace].map((folder) =>
    join(folder, '.env'),
  );
  // `.env` is also a usual name for a Python environment's folder.
  return Object.assign({}, ...files.filter(isFile).map(readEnvFile));
}

export function readEntry(entry: ConfigEntry, overrides: Overrides = {}): Target {
  const { name, workspace, startIn, syntax, inherited } = entry;
  const variables = variablesOf(entry, overrides);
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
    // Goose takes these from its environment, or else from a keyring that only it can open.
    ...Object.fromEntries(fields.list('env_keys').map((key) => [key, variables.valueOf(key)])),
    // In Gemini CLI, a variable that is not set is empty here.
    ...fields.table('env', (key) => overrides.env?.[key], syntax === 'shell' ? '' : undefined),
    ...overrides.env,
  };
  const ownCwd = overrides.cwd === undefined && fields.text('cwd');
  const cwd = ownCwd ? resolve(startIn ?? '.', ownCwd) : (overrides.cwd ?? startIn);
  // mcp-remote, for one, fills in its own arguments from the variables that the entry gives it.
  const args = fields.list('args', Object.keys(env));
  return { kind: 'stdio', command, args, env, cwd, ...(inherited && { inherited }), ...configured };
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
  table(
    field: string,
    override?: (key: string) => string | undefined,
    unset?: string,
  ): Record<string, string> {
    const members = this.values[field] ?? {};
    if (!isObject(members)) throw this.invalid(field);
    const present = Object.entries(members).filter(([, value]) => value !== null);
    return Object.fromEntries(
      present.map(([key, value]) => [
        key,
        override?.(key) ?? this.expand(value, `${field}.${key}`, [], unset),
      ]),
    );
  }

  private expand(value: unknown, field: string, kept?: string[], unset?: string): string {
    if (typeof value === 'object') throw this.invalid(field);
    return this.variables.expand(String(value), kept, unset);
  }

  private invalid(field: string): Failure {
    return new Failure({ code: 'invalid_entry', server: this.entry.name, field });
  }
}
