import { baselineSeen, baselineTarget } from '../../pin/workflows.js';
import { PIN_STRINGS } from '../../render/pin/strings.js';
import type { ExitCode } from '../exit-code.js';
import { namesMany } from '../pin/flags.js';
import { Printer } from '../pin/printer.js';
import { type PinTargetFlags, runOnTarget } from '../pin/target.js';

export type BaselineFlags = PinTargetFlags & { acceptFindings?: boolean; yes?: boolean };

export async function baseline(flags: BaselineFlags): Promise<ExitCode> {
  if (namesMany(flags)) return baselineMany(flags);
  const { acceptFindings, yes } = flags;
  return runOnTarget(flags, (context, request, printer) =>
    baselineTarget(context, { ...request, acceptFindings, ...printer.consent(yes) }),
  );
}

async function baselineMany(flags: BaselineFlags): Promise<ExitCode> {
  const { runOnMany } = await import('../pin/many.js');
  const { acceptFindings, yes, lang } = flags;
  const printer = new Printer(flags);
  let needsYes = false;
  // What lies between servers is no part of any pin, so it is shown and refuses nothing.
  const exitCode = await runOnMany(flags, { failOn: 'none' }, async (context, seen, sarif) => {
    const result = await baselineSeen(context, seen, {
      acceptFindings,
      sarif,
      ...printer.consent(yes),
    });
    needsYes ||= result.ok && result.needsYes === true;
    return result;
  });
  if (needsYes) printer.remark('error', PIN_STRINGS[lang].noTerminal);
  return exitCode;
}
