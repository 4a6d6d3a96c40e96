import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { stringify } from 'smol-toml';
import { isToml } from '../../discovery/config/read.js';
import { discoverEntry } from '../../discovery/discover.js';
import { startsGuard } from '../../discovery/unwrap.js';
import { wrapEntry } from '../../guard/wrap.js';
import { STRINGS } from '../../locales/index.js';
import { TIMEOUT_SECONDS } from '../../mcp/limits.js';
import { escapeJson, toJson } from '../../text/escape.js';
import type { GuardFlags } from '../actions/guard.js';
import { Printer } from '../baseline/printer.js';
import { ExitCode } from '../exit-code.js';

/** Errors that say only that the client knows something that this shell does not. */
const HARMLESS = ['unset_variable', 'config_unreadable'];

/** Starts nothing, and leaves the config as it is. */
export async function printConfig(flags: GuardFlags): Promise<ExitCode> {
  const printer = new Printer(flags);
  const words = STRINGS[flags.lang].guard;
  const refuse = (message: string) => {
    printer.remark('error', message);
    return ExitCode.error;
  };
  const { config, server: name, operands, timeout: _, ...others } = flags.target;
  if (config === undefined || [...operands, ...Object.values(others)].some(Boolean)) {
    return refuse(words.needsConfig);
  }
  // The label that `check --all` uses, so that a pin which exists goes on counting.
  const found = await discoverEntry({ config, name }, 'user', { remember: true });
  if (!found.ok) return printer.fail(found);
  const { entry, server } = found;
  const { resolved } = server;
  if (!resolved.ok && !HARMLESS.includes(resolved.error.code)) {
    return printer.fail({ ...resolved, kind: 'server' });
  }
  if (startsGuard(entry)) return refuse(words.isGuarded);

  const { fields, placeholders, leftOut } = wrapEntry(entry, launcher(flags, server.label));
  const text = isToml(config)
    ? escapeJson(stringify({ mcp_servers: { [entry.name]: fields } }).trim())
    : toJson(fields);
  process.stdout.write(`${text}\n`);
  printer.remark('note', words.replaceEntry(config));
  if (placeholders.length > 0) printer.remark('note', words.fillIn(placeholders));
  if (leftOut.length > 0) printer.remark('note', words.leftOut(leftOut));
  return ExitCode.passed;
}

/** Full paths only: a client has its own directory and `PATH`, and `npx` would fetch another tool. */
function launcher(flags: GuardFlags, label: string): string[] {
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
