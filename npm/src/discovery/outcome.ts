// Adds up the verdicts on many servers.

import { verdictOf } from '../baseline/result.js';
import type { PinVerdict } from '../generated/core.js';
import type { ConnectError } from '../mcp/errors.js';
import type { BatchResult, ServerResult } from './batch.js';

export type ServerStatus = PinVerdict | 'skipped';

export interface BatchSummary extends BatchResult {
  /** The configs that cannot be read. */
  errors: ConnectError[];
  counts: Record<ServerStatus, number>;
  tokens: number;
  verdict: PinVerdict;
}

export function serverStatus({ result }: ServerResult): ServerStatus {
  if (!result) return 'skipped';
  return result.ok ? verdictOf(result) : 'unchecked';
}

/** What could not be checked is never a pass, and neither is having checked nothing. */
export function summarizeBatch(
  { serverResults, across }: BatchResult,
  errors: ConnectError[],
): BatchSummary {
  const counts = { passed: 0, failed: 0, unchecked: 0, skipped: 0 };
  for (const visit of serverResults) counts[serverStatus(visit)]++;
  const isIncomplete =
    counts.unchecked + errors.length > 0 || counts.skipped === serverResults.length;
  const judged = counts.failed > 0 || across.isFailed ? 'failed' : 'passed';
  const tokens = across.tokens.reduce((sum, count) => sum + count, 0);
  return {
    serverResults,
    across,
    errors,
    counts,
    tokens,
    verdict: isIncomplete ? 'unchecked' : judged,
  };
}
