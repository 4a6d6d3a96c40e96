import { checkFetched, checkTarget } from '../../baseline/workflows.js';
import type { Threshold } from '../../generated/core.js';
import { namesMany } from '../baseline/flags.js';
import { type PinTargetFlags, runOnTarget } from '../baseline/target.js';
import type { ExitCode } from '../exit-code.js';

export type CheckFlags = PinTargetFlags & {
  verbose: boolean;
  autoBaseline?: boolean;
  failOn?: Threshold;
};

export async function check(flags: CheckFlags): Promise<ExitCode> {
  // A pin that a CI job throws away could never fail.
  const { autoBaseline = !isCi(), failOn } = flags;
  if (namesMany(flags)) {
    const { runOnMany } = await import('../baseline/many.js');
    return runOnMany(flags, { failOn }, (context, seen, sarif) =>
      checkFetched(context, seen, { autoBaseline, failOn, sarif }),
    );
  }
  return runOnTarget(flags, (context, request) =>
    checkTarget(context, { ...request, autoBaseline, failOn }),
  );
}

function isCi(): boolean {
  return !['', '0', 'false'].includes(process.env.CI?.toLowerCase() ?? '');
}
