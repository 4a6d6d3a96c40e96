import { statSync, writeFileSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import type { ConnectError } from '../../connect/errors.js';
import { resolveTarget } from '../../connect/target.js';
import type { Lang } from '../../generated/core.js';
import { CONNECT_STRINGS, renderSummary } from '../../render/connect/messages.js';
import { renderMessage } from '../../render/messages.js';
import { escapeText } from '../../text/escape.js';
import { ExitCode } from '../exit-code.js';
import { captureLive, nameOf, reportError, reportWarnings } from '../live.js';
import { Output } from '../output.js';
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
  const output = new Output(lang);
  const file = flags.output === '-' ? undefined : flags.output;
  const fail = (error: ConnectError) => {
    reportError(error, { lang });
    return ExitCode.error;
  };

  const resolved = resolveTarget(flags.target);
  if (!resolved.ok) return fail(resolved.error);
  const { target } = resolved;
  if (target.kind === 'file') return fail({ code: 'no_target' });
  const limits = { maxBytes, maxTools };
  const captured = await captureLive(
    target,
    { environment: 'inherit', protocol, timeout, limits },
    lang,
  );
  if (!captured.ok) return fail(captured.error);

  try {
    if (file === undefined) print(captured.text);
    else save(file, captured.text);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const text = CONNECT_STRINGS[lang].cannotWrite(file ?? 'stdout', code ?? message);
    output.remark((screen) => renderMessage(screen, 'error', text));
    return ExitCode.error;
  }
  reportWarnings(captured.warnings, lang);
  output.remark((screen) => renderSummary(screen, captured, { name: nameOf(target), file, lang }));
  return ExitCode.passed;
}

/** A pipe gets the exact text. A terminal must not act on what is hidden in it. */
function print(text: string): void {
  process.stdout.write(process.stdout.isTTY ? text.split('\n').map(escapeText).join('\n') : text);
}

function save(file: string, text: string): void {
  // Renaming over a device or a pipe, such as /dev/stdout, would replace it.
  const isSpecial = statSync(file, { throwIfNoEntry: false })?.isFile() === false;
  (isSpecial ? writeFileSync : writeFileAtomic.sync)(file, text);
}
