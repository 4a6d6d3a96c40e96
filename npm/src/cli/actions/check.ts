import { checkFetched, checkTarget } from '../../baseline/workflows.js';
import type { Threshold } from '../../generated/core.js';
import { namesMany } from '../baseline/flags.js';
import { reportDecision } from '../baseline/report.js';
import { type PinTargetFlags, runOnTarget } from '../baseline/target.js';
import type { ExitCode } from '../exit-code.js';

export type CheckFlags = PinTargetFlags & {
  verbose: boolean;
  autoBaseline?: boolean;
  failOn?: Threshold;
};

export async function check(flags: CheckFlags): Promise<ExitCode> {
  // In CI, a baseline that is made and then discarded would let every check pass.
  const { autoBaseline = !isCi(), failOn } = flags;
  if (namesMany(flags)) {
    const { runOnMany } = await import('../baseline/many.js');
    return runOnMany(flags, { failOn }, (context, fetched) =>
      checkFetched(context, fetched, { autoBaseline, failOn }),
    );
  }
  const result = await runOnTarget(flags, (context, request) =>
    checkTarget(context, { ...request, autoBaseline, failOn }),
  );
  return reportDecision(result, flags);
}

function isCi(): boolean {
  return !['', '0', 'false'].includes(process.env.CI?.toLowerCase() ?? '');
}
