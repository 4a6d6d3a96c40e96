// Runs every case against a model, a few at a time.
import pLimit from 'p-limit';
import type { CoreEvalCase, Trial } from '../generated/core.js';
import { STRINGS } from '../locales/index.js';
import type { Case } from './cases.js';
import { Endpoint, type EndpointOptions, RunError } from './endpoint.js';
import type { ModelSummary } from './result.js';
import { type List, runTrial } from './trial.js';

export interface ModelOptions extends EndpointOptions {
  trials: number;
  concurrency: number;
  /** Ends the run early. */
  signal: AbortSignal;
  onProgress(done: number, total: number): void;
}

/** The cases with their trials. After an error or an interruption, those that finished keep theirs. */
export async function runModel(
  { list, base }: { list: List; base?: List },
  cases: Case[],
  options: ModelOptions,
): Promise<{ cases: CoreEvalCase[]; summary: ModelSummary }> {
  const { model, trials, lang } = options;
  const endpoint = new Endpoint(options);
  const failure = new AbortController();
  const signal = AbortSignal.any([options.signal, failure.signal]);
  const limit = pLimit(options.concurrency);
  const total = cases.length * trials * (base ? 2 : 1);
  let done = 0;

  const attempt = async (on: List, each: Case): Promise<Trial | undefined> => {
    if (signal.aborted) return undefined;
    try {
      const trial = await runTrial(on, each, { endpoint, signal, lang });
      options.onProgress(++done, total);
      return trial;
    } catch (error) {
      if (!(error instanceof RunError)) throw error;
      failure.abort(error);
      return undefined;
    }
  };
  const runCase = async (on: List, each: Case): Promise<Trial[]> => {
    const results = await Promise.all(
      Array.from({ length: trials }, () => limit(attempt, on, each)),
    );
    return results.every((trial) => trial !== undefined) ? results : [];
  };
  const runList = (on: List) => Promise.all(cases.map((each) => runCase(on, each)));

  options.onProgress(0, total);
  // One list after the other, so that the endpoint can cache the prompt.
  const current = await runList(list);
  const older = base && (await runList(base));

  const summary: ModelSummary = { model, tokens: endpoint.tokens };
  if (done < total) {
    const { reason } = signal;
    summary.error =
      reason instanceof RunError
        ? { code: reason.code, message: reason.message }
        : { code: 'interrupted', message: STRINGS[lang].eval.interrupted };
  }
  return {
    cases: cases.map((each, at) => ({ ...each, trials: current[at], baseTrials: older?.[at] })),
    summary,
  };
}
