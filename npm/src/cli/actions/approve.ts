import { type Context, type ContextFlags, openContext } from '../../baseline/context.js';
import { findStored } from '../../baseline/find-stored.js';
import { Store } from '../../baseline/store.js';
import { approvePending } from '../../baseline/workflows.js';
import type { Format } from '../../emit/formats.js';
import { Output } from '../../emit/output.js';
import { STRINGS } from '../../locales/index.js';
import { consentFor } from '../baseline/consent.js';
import { reportDecision } from '../baseline/report.js';
import { ExitCode } from '../exit-code.js';
import { fail } from '../fail.js';

export type ApproveFlags = ContextFlags & {
  all?: boolean;
  tool?: string[];
  expect?: string;
  acceptFindings?: boolean;
  yes?: boolean;
  format: Format;
};

export async function approve(label: string, flags: ApproveFlags): Promise<ExitCode> {
  const found = await findStored(label, flags);
  const opened = await openContext({
    ...flags,
    global: flags.global || found?.store.scope === 'user',
  });
  return opened.ok ? approveNewest(opened.context, label, flags) : fail(opened, flags);
}

/** A server that is declined or refused stops no other. The exit code is the worst. */
export async function approveAll(flags: ApproveFlags): Promise<ExitCode> {
  const codes: ExitCode[] = [];
  for (const store of Store.candidates(flags)) {
    const ids = store.listPending().map(({ id }) => id);
    if (ids.length === 0) continue;
    const opened = await openContext({ ...flags, global: store.scope === 'user' });
    if (!opened.ok) return fail(opened, flags);
    const unapproved = new Set<string>();
    // An id comes once for each of its lists, and one approval may settle several.
    for (const id of ids) {
      if (unapproved.has(id) || !store.hasPending(id)) continue;
      if (codes.length > 0) process.stdout.write('\n');
      const code = await approveNewest(opened.context, id, flags);
      if (code !== ExitCode.passed) unapproved.add(id);
      codes.push(code);
    }
  }
  if (codes.length === 0)
    new Output(flags).stdout(() => [STRINGS[flags.lang].baseline.nonePending]);
  return [ExitCode.error, ExitCode.failed].find((code) => codes.includes(code)) ?? ExitCode.passed;
}

async function approveNewest(
  context: Context,
  label: string,
  flags: ApproveFlags,
): Promise<ExitCode> {
  const { tool: tools, expect, acceptFindings } = flags;
  const { consent, hasAsked } = consentFor(flags);
  const result = await approvePending(context, {
    label,
    tools,
    expect,
    acceptFindings,
    ...consent,
  });
  return reportDecision(result, flags, { wasShown: hasAsked() });
}
