import { Failure, failed, type Result } from '../mcp/errors.js';
import { checkHeaders, checkUrl, isUrl } from '../mcp/http-syntax.js';
import type { Era, FileTarget, Target } from '../mcp/types.js';
import { shellWords } from './config/command-line.js';
import { type ConfigEntry, readEntry } from './config/entry.js';
import { findEntry } from './config/find.js';

/** A target as typed on the command line. */
export interface TargetFlags {
  /** The arguments before `--`: a URL, a file or `-`. */
  operands?: string[];
  /** The arguments after `--`. */
  command?: string[];
  url?: string;
  stdio?: string;
  config?: string;
  server?: string;
  header?: string[];
  env?: string[];
  cwd?: string;
  protocol?: Era;
}

/** The one server or file that the flags name. Nothing is started. `entry` is the config's, if it was read already. */
export function resolveTarget(
  flags: TargetFlags,
  entry?: ConfigEntry,
): Result<{ target: Target | FileTarget }> {
  try {
    const target = targetOf(flags, entry);
    refuseMisplaced(flags, target.kind);
    return { ok: true, target };
  } catch (thrown) {
    return failed(thrown);
  }
}

function targetOf(flags: TargetFlags, entry?: ConfigEntry): Target | FileTarget {
  const { operands = [], command, config, server, stdio, cwd } = flags;
  const hasFlag = (config ?? flags.url ?? stdio) !== undefined;
  if (operands.length + Number(command !== undefined) + Number(hasFlag) > 1) {
    throw new Failure({ code: 'several_targets' });
  }
  const env = pairs(flags.env, '=', 'invalid_env');
  const headers = checkHeaders(pairs(flags.header, ':', 'invalid_header'));

  // Among the three flags, the order is the one that GuardBee's users rely on.
  if (config !== undefined)
    return readEntry(entry ?? findEntry(config, server), { env, headers, cwd });
  if (server !== undefined) throw new Failure({ code: 'server_without_config' });
  const [operand] = operands;
  if (operand !== undefined && !isUrl(operand)) return { kind: 'file', path: operand };
  const url = flags.url ?? operand;
  if (url !== undefined) return { kind: 'url', url: checkUrl(url), headers };

  const [program, ...args] = stdio === undefined ? (command ?? []) : shellWords(stdio);
  if (!program) throw new Failure({ code: 'no_target' });
  return { kind: 'stdio', command: program, args, env, cwd };
}

function refuseMisplaced(flags: TargetFlags, kind: (Target | FileTarget)['kind']): void {
  const fits = {
    header: kind === 'url',
    env: kind === 'stdio',
    cwd: kind === 'stdio',
    protocol: kind !== 'file',
  };
  for (const name of ['header', 'env', 'cwd', 'protocol'] as const) {
    if (flags[name]?.length && !fits[name]) {
      throw new Failure({ code: 'misplaced_flag', flag: `--${name}` });
    }
  }
}

function pairs(
  texts: string[] | undefined,
  separator: string,
  code: 'invalid_env' | 'invalid_header',
): Record<string, string> {
  const entries = texts?.map((text) => {
    const at = text.indexOf(separator);
    if (at < 1) throw new Failure({ code });
    return [text.slice(0, at).trim(), text.slice(at + 1)];
  });
  return Object.fromEntries(entries ?? []);
}
