import type { DecisionResult } from '../../baseline/result.js';

/** What `--format json` prints: GuardBee's keys, in its order, and then ours. */
export function toCheckJson(result: DecisionResult) {
  const { report, baselineFile, approveCommand, similarLabel } = result;
  // Its changes are already under `findings`.
  const { diff, ...rest } = report;
  return { ...rest, summary: diff.summary, baselineFile, approveCommand, similarLabel };
}
