import { baselineFetched, baselineTarget } from '../../baseline/workflows.js';
import { STRINGS } from '../../locales/index.js';
import { namesMany } from '../baseline/flags.js';
import { Printer } from '../baseline/printer.js';
import { type PinTargetFlags, runOnTarget } from '../baseline/target.js';
import type { ExitCode } from '../exit-code.js';

export type BaselineFlags = PinTargetFlags & { acceptFindings?: boolean; yes?: boolean };

export async function baseline(flags: BaselineFlags): Promise<ExitCode> {
  if (namesMany(flags)) return baselineMany(flags);
  const { acceptFindings, yes } = flags;
  return runOnTarget(flags, (context, request, printer) =>
    baselineTarget(context, { ...request, acceptFindings, ...printer.consent(yes) }),
  );
}

async function baselineMany(flags: BaselineFlags): Promise<ExitCode> {
  const { runOnMany } = await import('../baseline/many.js');
  const { acceptFindings, yes, lang } = flags;
  const printer = new Printer(flags);
  let needsYes = false;
  // What lies between servers is no part of any pin, so it is shown and refuses nothing.
  const exitCode = await runOnMany(flags, { failOn: 'none' }, async (context, seen, sarif) => {
    const result = await baselineFetched(context, seen, {
      acceptFindings,
      sarif,
      ...printer.consent(yes),
    });
    needsYes ||= result.ok && result.needsYes === true;
    return result;
  });
  if (needsYes) printer.remark('error', STRINGS[lang].baseline.noTerminal);
  return exitCode;
}
