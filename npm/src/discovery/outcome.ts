// What `check` found on many servers, for the emitters.

import type { StatusCounts, Verdict } from '../generated/core.js';
import type { ConnectError } from '../mcp/errors.js';
import type { BatchResult } from './batch.js';

export interface BatchSummary extends BatchResult {
  /** The configs that cannot be read. */
  errors: ConnectError[];
  counts: StatusCounts;
  tokens: number;
  verdict: Verdict;
}

export function summarizeBatch(
  { serverResults, across }: BatchResult,
  errors: ConnectError[],
): BatchSummary {
  const { counts, verdict } = across;
  const tokens = across.tokens.reduce((sum, count) => sum + count, 0);
  return { serverResults, across, errors, counts, tokens, verdict };
}
