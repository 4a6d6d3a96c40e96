import type { EvalReport, Run } from '../generated/core.js';

/** As the endpoint counted them. */
export interface Tokens {
  input: number;
  output: number;
}

/** Why a run with a model ended early. The message may quote the endpoint, so escape it for display. */
export interface StopReason {
  code: 'endpoint_error' | 'schema_refused' | 'unusable_schema' | 'interrupted';
  message: string;
}

/** What a run with a model adds to the report. */
export interface ModelSummary {
  model: string;
  /** `null` if the endpoint counts none. */
  tokens: Tokens | null;
  error?: StopReason;
}

export interface Evaluation {
  /** What the user calls the cases' file. */
  name: string;
  /** Its path in the repository. */
  file?: string;
  report: EvalReport;
  run: Run;
  /** Absent for a search. */
  summary?: ModelSummary;
}
