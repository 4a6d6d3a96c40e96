import { type ContextFlags, openContext } from '../../baseline/context.js';
import { approvePending } from '../../baseline/workflows.js';
import type { Format } from '../../emit/formats.js';
import { consentFor } from '../baseline/consent.js';
import { reportDecision } from '../baseline/report.js';
import type { ExitCode } from '../exit-code.js';
import { fail } from '../fail.js';

export type ApproveFlags = ContextFlags & {
  tool?: string[];
  expect?: string;
  acceptFindings?: boolean;
  yes?: boolean;
  format: Format;
};

export async function approve(label: string, flags: ApproveFlags): Promise<ExitCode> {
  const { tool: tools, expect, acceptFindings } = flags;
  const opened = await openContext(flags);
  if (!opened.ok) return fail(opened, flags);

  const { consent, hasAsked } = consentFor(flags);
  const result = await approvePending(opened.context, {
    label,
    tools,
    expect,
    acceptFindings,
    ...consent,
  });
  return reportDecision(result, flags, { wasShown: hasAsked() });
}
