import { baselineSeen, baselineTarget } from '../../pin/workflows.js';
import type { ExitCode } from '../exit-code.js';
import { namesMany } from '../pin/flags.js';
import { Printer } from '../pin/printer.js';
import { type PinTargetFlags, runOnTarget } from '../pin/target.js';

export type BaselineFlags = PinTargetFlags & { acceptFindings?: boolean; yes?: boolean };

export async function baseline(flags: BaselineFlags): Promise<ExitCode> {
  const { acceptFindings, yes } = flags;
  const consent = (printer: Printer) => ({
    acceptFindings,
    confirm: printer.canAsk && !yes ? printer.confirm : undefined,
  });
  if (namesMany(flags)) {
    const { runOnMany } = await import('../pin/many.js');
    // What lies between servers is no part of any pin, so it is shown and refuses nothing.
    return runOnMany(flags, { failOn: 'none' }, (context, seen, sarif) =>
      baselineSeen(context, seen, { ...consent(new Printer(flags)), sarif }),
    );
  }
  return runOnTarget(flags, (context, request, printer) =>
    baselineTarget(context, { ...request, ...consent(printer) }),
  );
}
