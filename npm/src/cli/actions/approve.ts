import { type ContextFlags, openContext } from '../../baseline/context.js';
import { approvePending } from '../../baseline/workflows.js';
import { Printer } from '../baseline/printer.js';
import type { ExitCode } from '../exit-code.js';
import type { Format } from '../flags.js';

export type ApproveFlags = ContextFlags & {
  tool?: string[];
  expect?: string;
  acceptFindings?: boolean;
  yes?: boolean;
  format: Format;
};

export async function approve(label: string, flags: ApproveFlags): Promise<ExitCode> {
  const { tool: tools, expect, acceptFindings, yes } = flags;
  const printer = new Printer(flags);
  const opened = await openContext(flags);
  if (!opened.ok) return printer.fail(opened);
  const { context } = opened;

  const request = { label, tools, expect, acceptFindings, ...printer.consent(yes) };
  return printer.finish(await approvePending(context, request));
}
