import { type DecisionResult, verdictOf } from '../../baseline/result.js';

/** What `--format json` prints: GuardBee's keys, in its order, and then ours. */
export function toCheckJson(result: DecisionResult) {
  const { report, baselineFile, approveCommand, similarLabel, declined } = result;
  // Its changes are already under `findings`.
  const { diff: _, ...rest } = report;
  const undone = declined && {
    isNewBaseline: false,
    status: 'declined',
    verdict: verdictOf(result),
  };
  return { ...rest, ...undone, baselineFile, approveCommand, similarLabel };
}
