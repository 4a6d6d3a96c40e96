import { type DecisionResult, verdictOf } from '../../baseline/result.js';

/** What `--format json` prints: GuardBee's keys, in its order, and then ours. */
export function toCheckJson(settled: DecisionResult) {
  const { report, baselineFile, approveCommand, similarLabel, declined } = settled;
  // Its changes are already under `findings`.
  const { diff: _, ...rest } = report;
  const undone = declined && {
    isNewBaseline: false,
    status: 'declined',
    verdict: verdictOf(settled),
  };
  return { ...rest, ...undone, baselineFile, approveCommand, similarLabel };
}
