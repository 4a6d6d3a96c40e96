import type { Settled } from '../../pin/settle.js';

/** What `--format json` prints: GuardBee's keys, in its order, and then ours. */
export function toCheckJson({
  report,
  baselineFile,
  approveCommand,
  similarLabel,
  declined,
}: Settled) {
  // Its changes are already under `findings`.
  const { diff: _, ...rest } = report;
  const undone = declined && { isNewBaseline: false, status: 'declined', verdict: 'failed' };
  return { ...rest, ...undone, baselineFile, approveCommand, similarLabel };
}
