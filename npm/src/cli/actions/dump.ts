import { fstatSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { resolveTarget } from '../../discovery/target.js';
import { Output } from '../../emit/output.js';
import { renderDumpSummary } from '../../emit/text/messages.js';
import { replaceAtomically } from '../../files/write.js';
import type { Lang } from '../../generated/core.js';
import { STRINGS } from '../../locales/index.js';
import type { ConnectError } from '../../mcp/errors.js';
import { escapeText } from '../../text/escape.js';
import { escapeWorkflowCommands } from '../../text/workflow-commands.js';
import { ExitCode } from '../exit-code.js';
import { fail } from '../fail.js';
import { captureLive, logWarnings, nameOf } from '../live.js';
import type { ServerFlags } from '../target-flags.js';

export type DumpFlags = {
  target: ServerFlags;
  output?: string;
  lang: Lang;
  maxBytes: number;
  maxTools: number;
};

export async function dump(flags: DumpFlags): Promise<ExitCode> {
  const { lang, maxBytes, maxTools } = flags;
  const { protocol, timeout } = flags.target;
  const output = new Output({ lang });
  const file = flags.output === '-' ? undefined : flags.output;
  const failToConnect = (error: ConnectError) => fail({ ok: false, kind: 'server', error }, flags);

  const resolved = resolveTarget(flags.target);
  if (!resolved.ok) return failToConnect(resolved.error);
  const { target } = resolved;
  if (target.kind === 'file') return failToConnect({ code: 'no_target' });
  const limits = { maxBytes, maxTools };
  const captured = await captureLive(
    target,
    { environment: 'inherit', protocol, timeout, limits },
    lang,
  );
  if (!captured.ok) return failToConnect(captured.error);

  try {
    if (file === undefined) print(captured.text);
    else save(file, captured.text);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const text = STRINGS[lang].connect.cannotWrite(file ?? 'stdout', code ?? message);
    output.message('error', text);
    return ExitCode.error;
  }
  logWarnings(output, captured.warnings);
  output.stderr((context) => renderDumpSummary(context, captured, { name: nameOf(target), file }));
  return ExitCode.passed;
}

/** A pipe, which may lead to a CI log, gets the same values. A terminal also shows what is hidden. */
function print(text: string): void {
  const { stdout } = process;
  stdout.write(
    stdout.isTTY ? text.split('\n').map(escapeText).join('\n') : escapeWorkflowCommands(text),
  );
}

function save(file: string, text: string): void {
  const old = statSync(file, { throwIfNoEntry: false });
  const stdout = fstatSync(process.stdout.fd);
  if (!old) replaceAtomically(file, text);
  // Such as /dev/stdout, which the shell may have opened for appending.
  else if (old.dev === stdout.dev && old.ino === stdout.ino) print(text);
  // The user named this file, so a link to it is followed.
  else if (old.isFile()) replaceAtomically(realpathSync(file), text, { like: old });
  // Renaming over a device or a pipe would replace it.
  else writeFileSync(file, escapeWorkflowCommands(text));
}
