import { resolveTarget } from '../../discovery/target.js';
import { Output } from '../../emit/output.js';
import { renderDumpSummary } from '../../emit/text/messages.js';
import type { Lang } from '../../generated/core.js';
import type { ConnectError } from '../../mcp/errors.js';
import { ExitCode } from '../exit-code.js';
import { fail } from '../fail.js';
import { captureLive, logWarnings, nameOf } from '../live.js';
import { printText, saveFile } from '../save.js';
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
  const { protocol, timeout, listWait } = flags.target;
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
    { environment: 'inherit', protocol, timeout, listWait, limits },
    lang,
  );
  if (!captured.ok) return failToConnect(captured.error);

  if (file === undefined) printText(captured.text);
  else if (!saveFile(output, file, captured.text)) return ExitCode.error;
  logWarnings(output, captured.warnings);
  output.stderr((context) => renderDumpSummary(context, captured, { name: nameOf(target), file }));
  return ExitCode.passed;
}
