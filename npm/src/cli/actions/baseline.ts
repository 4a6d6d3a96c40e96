import { baselineFetched, baselineTarget } from '../../baseline/workflows.js';
import { Output } from '../../emit/output.js';
import { STRINGS } from '../../locales/index.js';
import { consentFor } from '../baseline/consent.js';
import { namesMany } from '../baseline/flags.js';
import { reportDecision } from '../baseline/report.js';
import { type PinTargetFlags, runOnTarget } from '../baseline/target.js';
import type { ExitCode } from '../exit-code.js';

export type BaselineFlags = PinTargetFlags & { acceptFindings?: boolean; yes?: boolean };

export async function baseline(flags: BaselineFlags): Promise<ExitCode> {
  if (namesMany(flags)) return baselineMany(flags);
  const { consent, hasAsked } = consentFor(flags);
  const result = await runOnTarget(flags, (context, request) =>
    baselineTarget(context, { ...request, acceptFindings: flags.acceptFindings, ...consent }),
  );
  return reportDecision(result, flags, { wasShown: hasAsked() });
}

async function baselineMany(flags: BaselineFlags): Promise<ExitCode> {
  const { runOnMany } = await import('../baseline/many.js');
  const { acceptFindings, lang } = flags;
  const { consent } = consentFor(flags);
  let needsYes = false;
  // Findings across servers belong to no baseline, so they are shown but do not stop a pin.
  const exitCode = await runOnMany(flags, { failOn: 'none' }, async (context, fetched) => {
    const result = await baselineFetched(context, fetched, {
      acceptFindings,
      ...consent,
    });
    needsYes ||= result.ok && result.needsYes === true;
    return result;
  });
  if (needsYes) new Output(flags).message('error', STRINGS[lang].baseline.noTerminal);
  return exitCode;
}
