import type { Threshold } from '../../generated/core.js';
import { checkSeen, checkTarget } from '../../pin/workflows.js';
import type { ExitCode } from '../exit-code.js';
import { namesMany } from '../pin/flags.js';
import { type PinTargetFlags, runOnTarget } from '../pin/target.js';

export type CheckFlags = PinTargetFlags & {
  verbose: boolean;
  autoBaseline?: boolean;
  failOn?: Threshold;
};

export async function check(flags: CheckFlags): Promise<ExitCode> {
  // A pin that a CI job throws away could never fail.
  const { autoBaseline = !isCi(), failOn } = flags;
  if (namesMany(flags)) {
    const { runOnMany } = await import('../pin/many.js');
    return runOnMany(flags, { failOn }, (context, seen, sarif) =>
      checkSeen(context, seen, { autoBaseline, failOn, sarif }),
    );
  }
  return runOnTarget(flags, (context, request) =>
    checkTarget(context, { ...request, autoBaseline, failOn }),
  );
}

function isCi(): boolean {
  return !['', '0', 'false'].includes(process.env.CI?.toLowerCase() ?? '');
}
