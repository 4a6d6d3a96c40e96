import type { Failed } from '../baseline/errors.js';
import type { DecisionResult } from '../baseline/result.js';
import type { BatchSummary } from '../discovery/outcome.js';
import type { InputError } from '../files/input.js';
import type { DiffInput, DiffReport, LintOptions, LintReport } from '../generated/core.js';
import type { Output } from './output.js';

/** One output format. A method may be asynchronous in order to load its code on demand. */
export interface Emitter {
  lint(output: Output, results: LintResults): void | Promise<void>;
  diff(output: Output, result: ComparedLists | InvalidInput): void | Promise<void>;
  /** Also for `baseline` and `approve`. */
  check(output: Output, result: CheckedServer): void | Promise<void>;
  /** `check` or `baseline` on many servers. */
  checkAll(output: Output, batch: BatchSummary): void | Promise<void>;
  /** The command has no result. The caller also explains the failure on stderr. */
  failure(output: Output, failure: Failed): void | Promise<void>;
}

/** Where a list came from. */
export interface Source {
  /** What the user calls it. */
  name: string;
  /** Its path in the repository. Stdin and a live server have none. */
  file?: string;
}

export type InvalidInput = Source & { ok: false; error: InputError };

export type LintedList = Source & {
  ok: true;
  report: LintReport;
  text: string;
  options: LintOptions;
};

export interface LintResults {
  lists: (LintedList | InvalidInput)[];
  /** The user named more than one file. */
  isSeveral: boolean;
  /** `--tool` has narrowed the report to one tool. */
  isOneTool: boolean;
}

export interface ComparedLists {
  ok: true;
  report: DiffReport;
  names: Record<DiffInput, string>;
  file?: string;
  text: string;
}

export interface CheckedServer extends DecisionResult {
  /** The prompt for consent has already shown the changes and the findings. */
  wasShown: boolean;
}
