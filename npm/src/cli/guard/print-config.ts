import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { stringify } from 'smol-toml';
import { stringify as toYaml } from 'yaml';
import type { ConfigEntry } from '../../discovery/config/entry.js';
import { isToml, isYaml } from '../../discovery/config/read.js';
import type { Table } from '../../discovery/config/table.js';
import { discoverEntry } from '../../discovery/discover.js';
import { startsGuard } from '../../discovery/unwrap.js';
import { Output } from '../../emit/output.js';
import { wrapEntry } from '../../guard/wrap.js';
import { STRINGS } from '../../locales/index.js';
import { TIMEOUT_SECONDS } from '../../mcp/limits.js';
import { escapeJson, toJson } from '../../text/escape.js';
import type { GuardFlags } from '../actions/guard.js';
import { ExitCode } from '../exit-code.js';
import { fail } from '../fail.js';

/** The client may have a variable or a file that this shell lacks, so these do not stop the command. */
const HARMLESS = ['unset_variable', 'config_unreadable'];

/** Starts nothing, and leaves the config as it is. */
export async function printConfig(flags: GuardFlags): Promise<ExitCode> {
  const output = new Output(flags);
  const strings = STRINGS[flags.lang].guard;
  const usageError = (message: string) => {
    output.message('error', message);
    return ExitCode.error;
  };
  const { config, server: name, operands, timeout: _, ...others } = flags.target;
  if (config === undefined || [...operands, ...Object.values(others)].some(Boolean)) {
    return usageError(strings.needsConfig);
  }
  // The label that `check --all` uses, so that an existing baseline still applies.
  const found = await discoverEntry({ config, name }, 'user', { remember: true });
  if (!found.ok) return fail(found, flags);
  const { entry, server } = found;
  const { resolved } = server;
  if (!resolved.ok && !HARMLESS.includes(resolved.error.code)) {
    return fail({ ...resolved, kind: 'server' }, flags);
  }
  if (startsGuard(entry)) return usageError(strings.isGuarded);

  const { fields, placeholders, leftOut } = wrapEntry(entry, launcher(flags, server.label));
  process.stdout.write(`${entryText(config, entry, fields)}\n`);
  output.message('note', strings.replaceEntry(config));
  if (placeholders.length > 0) output.message('note', strings.fillIn(placeholders));
  if (leftOut.length > 0) output.message('note', strings.leftOut(leftOut));
  return ExitCode.passed;
}

function entryText(config: string, { name, dialect }: ConfigEntry, fields: Table): string {
  if (isToml(config)) return escapeJson(stringify({ mcp_servers: { [name]: fields } }).trim());
  if (!isYaml(config)) return toJson(fields);
  // Only in double quotes does YAML read the escapes that keep a terminal safe.
  const style = {
    defaultStringType: 'QUOTE_DOUBLE',
    defaultKeyType: 'PLAIN',
    lineWidth: 0,
  } as const;
  return escapeJson(toYaml(dialect === 'continue' ? [fields] : { [name]: fields }, style).trim());
}

/** Full paths only: a client has its own directory and `PATH`, and `npx` would fetch another tool. */
export function launcher(flags: GuardFlags, label: string): string[] {
  const { baselineDir, settings, log, lang, warnOnly, target } = flags;
  const values = {
    '--label': flags.label ?? label,
    '--baseline-dir': baselineDir && resolve(baselineDir),
    '--settings': settings && resolve(settings),
    '--log': log && resolve(log),
    '--lang': lang !== 'en' && lang,
    '--timeout': target.timeout !== TIMEOUT_SECONDS.default && String(target.timeout),
  };
  const given = Object.entries(values).flatMap(([flag, value]) => {
    if (!value) return [];
    return value.startsWith('-') ? [`${flag}=${value}`] : [flag, value];
  });
  if (settings === false) given.push('--no-settings');
  if (warnOnly) given.push('--warn-only');
  return [process.execPath, realpathSync(process.argv[1] ?? ''), 'guard', ...given];
}
