// Each command's report together with its `Run`, and SARIF for any runs.
import type {
  CoreEvalCase,
  DiffInput,
  DiffOptions,
  DiffReport,
  EvalOptions,
  EvalReport,
  LintOptions,
  LintReport,
  Run,
  SarifOptions,
  ScanOptions,
  ScanReport,
} from '../generated/core.js';
import type { JsonObject, ToolsListError } from '../types.js';
import { attempt, clip } from './attempt.js';
import { core } from './core.js';

export type RunResult<Report, Error = ToolsListError> =
  { ok: true; report: Report; run: Run } | { ok: false; error: Error };

/** `file` is the list's path in the repository, if it has one. */
export function lintRun(
  text: string,
  file: string | undefined,
  options?: LintOptions,
): RunResult<LintReport> {
  return attempt([text], options, (core) => core.lintRun(clip(text, options), file, options));
}

export function scanRun(
  text: string,
  file: string | undefined,
  options?: ScanOptions,
): RunResult<ScanReport> {
  return attempt([text], options, (core) => core.scanRun(clip(text, options), file, options));
}

export function diffRun(
  oldText: string,
  newText: string,
  newFile: string | undefined,
  options?: DiffOptions,
): RunResult<DiffReport, ToolsListError & { input?: DiffInput }> {
  return attempt([oldText, newText], options, (core) =>
    core.diffRun(clip(oldText, options), clip(newText, options), newFile, options),
  );
}

export function evalRun(
  text: string,
  cases: CoreEvalCase[],
  options?: EvalOptions,
): RunResult<EvalReport> {
  return attempt([text], options, (core) => core.evalRun(clip(text, options), cases, options));
}

/** One SARIF 2.1.0 log for all of `runs`. */
export function toSarif(runs: Run[], options: SarifOptions): JsonObject {
  return core().sarif(runs, options);
}
