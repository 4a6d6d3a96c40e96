import { baselineTarget } from '../../pin/workflows.js';
import type { ExitCode } from '../exit-code.js';
import { type PinTargetFlags, runOnTarget } from '../pin/target.js';

export type BaselineFlags = PinTargetFlags & { acceptFindings?: boolean; yes?: boolean };

export function baseline(flags: BaselineFlags): Promise<ExitCode> {
  const { acceptFindings, yes } = flags;
  return runOnTarget(flags, (context, request, printer) => {
    const confirm = printer.canAsk && !yes ? printer.confirm : undefined;
    return baselineTarget(context, { ...request, acceptFindings, confirm });
  });
}
