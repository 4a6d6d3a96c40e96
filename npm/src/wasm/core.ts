import { wasmBytes } from '#wasm-bytes';
import type {
  BaselineSummary,
  CoreEvalCase,
  CrossOptions,
  CrossReport,
  Decision,
  DiffOptions,
  DiffReport,
  EvalOptions,
  EvalReport,
  Expectation,
  GuardDecision,
  Handshake,
  Lang,
  LintOptions,
  LintReport,
  ModelCall,
  PendingSummary,
  PinOptions,
  ResourceDecision,
  RulePage,
  Run,
  SarifOptions,
  ScanOptions,
  ScanReport,
  ServerList,
  ToolsListError,
  Trial,
} from '../generated/core.js';
import type { DiffResult, JsonObject } from '../types.js';
import * as glue from './glue.js';

export type Outcome<Value> = ({ ok: true } & Value) | { ok: false; error: ToolsListError };
type WithRun<Report> = { report: Report; run: Run };

/**
 * The WebAssembly module's functions. They take text and return plain data, even for bad input,
 * and throw only if the module traps. To offer another, declare it here.
 */
export interface Core {
  approve(pending: string, options: PinOptions): Outcome<Decision>;
  baseline(list: string, options: PinOptions): Outcome<Decision>;
  check(list: string, options: PinOptions): Outcome<Decision>;
  crossCheck(lists: ServerList[], options: CrossOptions): Outcome<CrossReport>;
  diff(oldText: string, newText: string, options?: DiffOptions): DiffResult;
  diffRun(
    oldText: string,
    newText: string,
    newFile?: string,
    options?: DiffOptions,
  ): Outcome<WithRun<DiffReport>>;
  evalRun(list: string, cases: CoreEvalCase[], options?: EvalOptions): Outcome<WithRun<EvalReport>>;
  /** `null` if the calls are look-ups, and the model may go on. */
  grade(expected: Expectation, calls: ModelCall[], step: number): Trial | null;
  guard(list: string, options: PinOptions): Outcome<GuardDecision>;
  guardInstructions(dump: string, options: PinOptions): Outcome<GuardDecision>;
  guardResources(dump: string): Outcome<ResourceDecision>;
  hash(definition: string, lang?: Lang): Outcome<{ hash: string }>;
  isList(text: string): boolean;
  keepFindings(sent: string, hidden: string): Outcome<{ text: string | null }>;
  lint(text: string, options?: LintOptions): Outcome<{ report: LintReport }>;
  lintRun(text: string, file?: string, options?: LintOptions): Outcome<WithRun<LintReport>>;
  /** `tools` is JSON text, which `JSON.parse` turns into objects faster than the module could. */
  parse(text: string, options?: LintOptions): Outcome<{ tools: string; handshake?: Handshake }>;
  readBaseline(text: string, label?: string, lang?: Lang): Outcome<BaselineSummary>;
  readPending(text: string, id: string, lang?: Lang): Outcome<PendingSummary>;
  rules(lang?: Lang): RulePage[];
  sarif(runs: Run[], options: SarifOptions): JsonObject;
  scanList(text: string, options?: ScanOptions): Outcome<{ report: ScanReport }>;
  scanRun(text: string, file?: string, options?: ScanOptions): Outcome<WithRun<ScanReport>>;
  serverId(label: string): string;
  validateSettings(text: string, lang?: Lang): Outcome<unknown>;
}

let instance: Core | undefined;

/** Instantiates the module on first use, so that importing the library costs nothing. */
export function core(): Core {
  if (!instance) {
    glue.initSync({ module: wasmBytes() });
    const functions: Core = glue;
    const wrapped = Object.entries(functions).map(([name, call]) => [name, recovering(call)]);
    instance = Object.fromEntries(wrapped) as Core;
  }
  return instance;
}

/** A trap leaves the module's stack and heap as they were in mid-call, so it is started afresh. */
function recovering(call: (...args: unknown[]) => unknown): typeof call {
  return (...args) => {
    try {
      return call(...args);
    } catch (trap) {
      glue.discard();
      // The next call makes the new instance, but only after copying its text into the old one.
      glue.start();
      throw trap;
    }
  };
}
