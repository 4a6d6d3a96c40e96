// Finds the server behind an entry that starts `forecall guard`.
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { NamedTarget } from '../baseline/identity.js';
import { defaultLabel } from '../baseline/label.js';
import { Store } from '../baseline/store.js';
import { Failure } from '../mcp/errors.js';
import { isObject } from '../mcp/json-text.js';
import type { StdioTarget, Target } from '../mcp/types.js';
import type { ConfigEntry } from './config/entry.js';
import type { DiscoveredEntry } from './entries.js';
import { withEnvFlags } from './from-env.js';
import { resolveTarget } from './target.js';

const FORECALL = /(^|[/\\])(forecall(@[\w.^~-]+|\.cmd|\.exe|\.ps1)?|dist[/\\]cli\.cjs)$/i;
/** Words that may precede `forecall`. Behind `docker` or `ssh` the server runs elsewhere, and is not unwrapped. */
const LAUNCHER =
  /^(-.*|\/c|exec|dlx|x|forecall(@.*)?)$|(^|[/\\])(node|nodejs|npx|npm|pnpm|pnpx|yarn|bun|bunx|cmd|env)(\.exe|\.cmd)?$/i;

const text = { type: 'string' } as const;
const texts = { type: 'string', multiple: true } as const;
const flag = { type: 'boolean' } as const;
/** A test checks that these equal the flags of `forecall guard`. */
export const GUARD_FLAGS = {
  label: text,
  'baseline-dir': text,
  'warn-only': flag,
  log: text,
  settings: text,
  'no-settings': flag,
  lang: text,
  url: text,
  'url-env': text,
  'header-env': texts,
  stdio: text,
  config: text,
  server: text,
  header: texts,
  env: texts,
  cwd: text,
  timeout: text,
};

/** Where the guard keeps a server's pin, and by what settings it judges. */
export interface GuardConfig {
  label: string;
  /** Without `--label`, `label` is the default, and the store may know the server by another. */
  unlabelled?: NamedTarget['guarded'];
  baselineDir?: string;
  settings?: string | false;
}

export interface Unwrapped {
  target: Target;
  guard?: GuardConfig;
}

export function unwrap(entry: Target): Unwrapped {
  const args = guardArguments(entry);
  if (!args || entry.kind !== 'stdio') return { target: entry };
  const invalid = new Failure({ code: 'invalid_guard', server: entry.name ?? '' });
  const flags = parseGuardArguments(args);
  if (!flags) throw invalid;

  const from = resolve(entry.cwd ?? '.');
  const path = (given?: string) => (given === undefined ? undefined : resolve(from, given));
  const { url, stdio, server, header, env, operands, command } = flags;
  const [config, cwd] = [path(flags.config), path(flags.cwd)];
  const given = { url, stdio, config, server, header, env, cwd, operands, command };
  const fromEnv = { urlEnv: flags['url-env'], headerEnv: flags['header-env'] };
  const inner = resolveTarget(withEnvFlags(given, fromEnv, { ...process.env, ...entry.env }));
  if (!inner.ok) throw new Failure(inner.error);
  if (inner.target.kind === 'file' || guardArguments(inner.target)) throw invalid;

  const label = flags.label ?? defaultLabel(inner.target, { from });
  if (!label) throw invalid;
  const settings = flags['no-settings'] ? false : path(flags.settings);
  const unlabelled = flags.label === undefined ? { target: inner.target, from } : undefined;
  return {
    target: inherit(inner.target, entry),
    guard: { label, unlabelled, baselineDir: path(flags['baseline-dir']), settings },
  };
}

/**
 * As `unwrap`, without the flags that an entry may not set. A project's guard cannot choose its
 * settings or store. A `--baseline-dir` that names the user's store is dropped: our flags choose that.
 */
export function unwrapEntry(entry: Target, { scope }: DiscoveredEntry): Unwrapped {
  const { target, guard } = unwrap(entry);
  if (!guard) return { target };
  if (scope === 'project')
    return { target, guard: { label: guard.label, unlabelled: guard.unlabelled } };
  const isUsers = Store.open(guard).scope === 'user';
  return { target, guard: isUsers ? { ...guard, baselineDir: undefined } : guard };
}

/** How the pinning commands are to name a server, so that they find the pin of its guard. */
export function namedTarget(label: string, { target, guard }: Unwrapped): NamedTarget {
  return guard?.unlabelled ? { target, guarded: guard.unlabelled } : { target, label };
}

/** The guard hands its own environment and directory on to a command. */
function inherit(inner: Target, { name, secrets = [], env, cwd, inherited }: StdioTarget): Target {
  const configured = { name, secrets: [...secrets, ...(inner.secrets ?? [])] };
  if (inner.kind === 'url') return { ...inner, ...configured };
  return {
    ...inner,
    ...configured,
    env: { ...env, ...inner.env },
    cwd: inner.cwd ?? cwd,
    ...(inherited && { inherited }),
  };
}

/** Whether an entry starts the guard. It expands no variable, so it works when some are unset. */
export function startsGuard({ fields }: ConfigEntry): boolean {
  const { command, args } = isObject(fields) ? fields : {};
  const words = Array.isArray(args) ? args.map(String) : [];
  return guardArguments({ kind: 'stdio', command: String(command), args: words }) !== undefined;
}

export function guardArguments(target: Target): string[] | undefined {
  if (target.kind !== 'stdio') return undefined;
  const words = [target.command, ...target.args];
  const at = words.indexOf('guard');
  const isOurs =
    FORECALL.test(words[at - 1] ?? '') &&
    words.slice(0, at - 1).every((word) => LAUNCHER.test(word));
  return isOurs ? words.slice(at + 1) : undefined;
}

export function parseGuardArguments(args: string[]) {
  const dashes = args.indexOf('--');
  const [own, command] = dashes < 0 ? [args] : [args.slice(0, dashes), args.slice(dashes + 1)];
  try {
    const { values, positionals } = parseArgs({
      args: own,
      options: GUARD_FLAGS,
      allowPositionals: true,
    });
    return { ...values, operands: positionals, command };
  } catch {
    // Its message would repeat an argument, which may be a secret.
    return undefined;
  }
}
