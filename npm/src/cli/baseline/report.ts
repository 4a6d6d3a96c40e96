import type { Result } from '../../baseline/errors.js';
import type { DecisionResult } from '../../baseline/result.js';
import { type Format, loadEmitter } from '../../emit/formats.js';
import { Output, type OutputOptions } from '../../emit/output.js';
import { renderConclusion } from '../../emit/text/check.js';
import { STRINGS } from '../../locales/index.js';
import { EXIT_CODES, type ExitCode } from '../exit-code.js';
import { fail } from '../fail.js';
import { logWarnings } from '../live.js';

export type ReportFlags = OutputOptions & { format: Format };

/** Only `check` has `--verbose`. A command that pins a list always shows it in full. */
export function outputFor({ lang, verbose = true }: ReportFlags): Output {
  return new Output({ lang, verbose });
}

/** Prints the result of `check`, `baseline` or `approve` on one server. */
export async function reportDecision(
  result: Result<DecisionResult>,
  flags: ReportFlags,
  { wasShown = false } = {},
): Promise<ExitCode> {
  if (!result.ok) return fail(result, flags);
  const output = outputFor(flags);
  const strings = STRINGS[flags.lang].baseline;
  logWarnings(output, result.warnings);
  await (await loadEmitter(flags.format)).check(output, { ...result, wasShown });
  // When stdout is for a program, the person still sees the conclusion.
  if (flags.format !== 'text') output.stderr((context) => renderConclusion(context, result));
  if (result.pendingError) output.message('note', strings.pendingNotKept(result.pendingError));
  if (result.needsYes) output.message('error', strings.noTerminal);
  return EXIT_CODES[result.run.verdict];
}
