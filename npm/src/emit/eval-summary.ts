// What every format says about an evaluation as a whole.
import type { Evaluation } from '../eval/result.js';
import type { RenderContext } from './context.js';

/** Sentences that are not escaped. */
export function evalSentences(
  { strings }: RenderContext,
  { report, summary }: Evaluation,
): string[] {
  const { eval: say } = strings;
  const { total, passed, skipped, passRate, interval, base, confusions } = report;
  const sentences: string[] = [];
  if (passRate !== null && interval) {
    const rate = passRate.toFixed(1);
    if (summary) {
      const range = say.rate(rate, interval.low.toFixed(1), interval.high.toFixed(1));
      sentences.push(say.passed(summary.model, passed, total), range);
    } else sentences.push(say.found(passed, total, rate));
  }
  if (skipped > 0) sentences.push(summary ? say.unfinished(skipped) : say.skipped(skipped));
  for (const { expected, called, count } of confusions) {
    sentences.push(say.confusion(expected, called, count));
  }
  if (base) {
    sentences.push(
      say.base(base.passRate.toFixed(1), base.improved, base.regressed),
      say.trend(base.trend, base.pValue.toPrecision(2)),
    );
  }
  if (summary?.tokens) sentences.push(say.tokens(summary.tokens.input, summary.tokens.output));
  return sentences;
}
