// From what the workflows give to what `forecall/node` promises.

import { type Context, openContext } from '../baseline/context.js';
import { type Failed, type Result, storeFailure } from '../baseline/errors.js';
import type { DecisionResult } from '../baseline/result.js';
import type { Lang } from '../generated/core.js';
import { describeFailure, describeWarning } from '../locales/errors.js';
import { type CaptureWarning, Failure } from '../mcp/errors.js';
import { internalError } from '../wasm/attempt.js';
import type { ApproveOptions, PinResult, Problem } from './types.js';

type Refusal = { ok: false; error: Problem };

export function refusal(failure: Failed, lang: Lang): Refusal {
  return { ok: false, error: describeFailure(failure, lang) };
}

export function toProblems(warnings: CaptureWarning[], lang: Lang): Problem[] {
  return warnings.map((warning) => ({
    code: warning.code,
    message: describeWarning(warning, lang),
  }));
}

/** Runs `job` unless its arguments have a fault. The promise never rejects. */
export async function settled<Value>(
  fault: Problem | undefined,
  options: { lang?: Lang },
  job: (lang: Lang) => Promise<Value>,
): Promise<Value | Refusal> {
  if (fault) return { ok: false, error: fault };
  const { lang = 'en' } = options;
  try {
    return await job(lang);
  } catch (thrown) {
    if (!(thrown instanceof Failure)) return internalError(thrown, lang);
    return refusal({ ok: false, kind: 'server', error: thrown.error }, lang);
  }
}

export function pinned(
  fault: Problem | undefined,
  options: Pick<ApproveOptions, 'lang' | 'baselineDir' | 'global' | 'settingsFile'>,
  workflow: (context: Context) => Promise<Result<DecisionResult>>,
): Promise<PinResult> {
  return settled(fault, options, async (lang) => {
    const opened = await openContext({ ...options, settings: options.settingsFile, lang });
    const result = opened.ok ? await workflow(opened.context) : opened;
    if (!result.ok) return refusal(result, lang);
    if (result.declined) return refusal(storeFailure({ code: 'needs_consent' }), lang);
    const { report, baselineFile, warnings } = result;
    return { ok: true as const, report, baselineFile, warnings: toProblems(warnings, lang) };
  });
}
