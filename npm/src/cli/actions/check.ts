import type { Threshold } from '../../generated/core.js';
import { checkTarget } from '../../pin/workflows.js';
import type { ExitCode } from '../exit-code.js';
import { type PinTargetFlags, runOnTarget } from '../pin/target.js';

export type CheckFlags = PinTargetFlags & {
  verbose: boolean;
  autoBaseline: boolean;
  failOn?: Threshold;
};

export function check(flags: CheckFlags): Promise<ExitCode> {
  const { autoBaseline, failOn } = flags;
  return runOnTarget(flags, (context, request) =>
    checkTarget(context, { ...request, autoBaseline, failOn }),
  );
}
