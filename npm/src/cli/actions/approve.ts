import { type ContextFlags, openContext } from '../../pin/context.js';
import { approvePending } from '../../pin/workflows.js';
import { PIN_STRINGS } from '../../render/pin/strings.js';
import { ExitCode } from '../exit-code.js';
import type { Format } from '../flags.js';
import { Printer } from '../pin/printer.js';

export type ApproveFlags = ContextFlags & {
  tool?: string[];
  expect?: string;
  acceptFindings?: boolean;
  yes?: boolean;
  format: Format;
};

export async function approve(label: string, flags: ApproveFlags): Promise<ExitCode> {
  const { tool: tools, expect, acceptFindings, yes, lang } = flags;
  const printer = new Printer(flags);
  const opened = await openContext(flags);
  if (!opened.ok) return printer.fail(opened);
  const { context } = opened;

  const ask = printer.canAsk ? printer.confirm : async () => false;
  const confirm = yes ? undefined : ask;
  const result = await approvePending(context, { label, tools, expect, acceptFindings, confirm });
  const exitCode = printer.finish(result, context.settings.file);
  if (!result.ok || !result.declined || printer.canAsk) return exitCode;
  printer.remark('error', PIN_STRINGS[lang].noTerminal);
  return ExitCode.error;
}
