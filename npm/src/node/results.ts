// Runs the workflows for `forecall/node`, and converts their results to its public types.

import { type Context, type ContextFlags, openContext } from '../baseline/context.js';
import { type Failed, type Result, storeFailure } from '../baseline/errors.js';
import type { NamedTarget } from '../baseline/identity.js';
import type { DecisionResult } from '../baseline/result.js';
import type { Lang } from '../generated/core.js';
import { describeFailure, describeWarning } from '../locales/errors.js';
import { type CaptureWarning, Failure } from '../mcp/errors.js';
import { internalError } from '../wasm/attempt.js';
import { toTarget } from './arguments.js';
import type { CheckOptions, ListSource, PinResult, Problem } from './types.js';

type ErrorResult = { ok: false; error: Problem };

export function toErrorResult(failure: Failed, lang: Lang): ErrorResult {
  return { ok: false, error: describeFailure(failure, lang) };
}

export function toProblems(warnings: CaptureWarning[], lang: Lang): Problem[] {
  return warnings.map((warning) => ({
    code: warning.code,
    message: describeWarning(warning, lang),
  }));
}

/** Runs `job` unless its arguments are invalid. The promise never rejects. */
export async function runSafely<Value>(
  invalid: Problem | undefined,
  options: { lang?: Lang },
  job: (lang: Lang) => Promise<Value>,
): Promise<Value | ErrorResult> {
  if (invalid) return { ok: false, error: invalid };
  const { lang = 'en' } = options;
  try {
    return await job(lang);
  } catch (thrown) {
    if (!(thrown instanceof Failure)) return internalError(thrown, lang);
    return toErrorResult({ ok: false, kind: 'server', error: thrown.error }, lang);
  }
}

type PinningOptions = Pick<
  CheckOptions,
  'lang' | 'baselineDir' | 'global' | 'settingsFile' | 'label'
>;
type Workflow = (context: Context, flags: ContextFlags) => Promise<Result<DecisionResult>>;

/** Runs a pinning workflow in the store and with the settings that `options` name. */
export function runWorkflow(
  invalid: Problem | undefined,
  options: PinningOptions,
  workflow: Workflow,
): Promise<PinResult> {
  return runSafely(invalid, options, async (lang) => {
    const flags = { ...options, settings: options.settingsFile, lang };
    const opened = await openContext(flags);
    const result = opened.ok ? await workflow(opened.context, flags) : opened;
    if (!result.ok) return toErrorResult(result, lang);
    if (result.declined) return toErrorResult(storeFailure({ code: 'needs_consent' }), lang);
    const { report, baselineFile, warnings } = result;
    return { ok: true as const, report, baselineFile, warnings: toProblems(warnings, lang) };
  });
}

/** A config's entry gets the label and the pin that it has on the command line. */
export function onSource(
  source: ListSource,
  { label }: PinningOptions,
  workflow: (context: Context, target: NamedTarget) => Promise<Result<DecisionResult>>,
): Workflow {
  return async (context, flags) => {
    if (!('config' in source)) return workflow(context, { target: toTarget(source), label });
    const { openConfigured } = await import('../discovery/configured.js');
    const opened = await openConfigured(source, { ...flags, label }, context);
    if (!opened.ok) return opened;
    const result = await workflow(opened.context, opened.named);
    await opened.afterwards?.();
    return result;
  };
}
