// Adds up the verdicts on many servers.

import { verdictOf } from '../baseline/settle.js';
import type { PinVerdict } from '../generated/core.js';
import type { ConnectError } from '../mcp/errors.js';
import type { Sweep, Visit } from './sweep.js';

export type Standing = PinVerdict | 'skipped';

export interface Outcome extends Sweep {
  /** The configs that cannot be read. */
  errors: ConnectError[];
  counts: Record<Standing, number>;
  tokens: number;
  verdict: PinVerdict;
}

export function standingOf({ result }: Visit): Standing {
  if (!result) return 'skipped';
  return result.ok ? verdictOf(result) : 'unchecked';
}

/** What could not be checked is never a pass, and neither is having checked nothing. */
export function outcomeOf({ visits, across }: Sweep, errors: ConnectError[]): Outcome {
  const counts = { passed: 0, failed: 0, unchecked: 0, skipped: 0 };
  for (const visit of visits) counts[standingOf(visit)]++;
  const isIncomplete = counts.unchecked + errors.length > 0 || counts.skipped === visits.length;
  const judged = counts.failed > 0 || across.isFailed ? 'failed' : 'passed';
  const tokens = across.tokens.reduce((sum, count) => sum + count, 0);
  return { visits, across, errors, counts, tokens, verdict: isIncomplete ? 'unchecked' : judged };
}
