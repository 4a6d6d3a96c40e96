import { wasmBytes } from '#wasm-bytes';
import {
  approve,
  baseline,
  check,
  diff,
  initSync,
  lint,
  lintSarif,
  parse,
  readBaseline,
  readPending,
  rules,
  serverId,
  validateSettings,
} from '../../../wasm/pkg/forecall_wasm.js';
import type {
  BaselineSummary,
  Decision,
  DiffOptions,
  Handshake,
  Lang,
  LintOptions,
  LintReport,
  ListFile,
  PendingSummary,
  PinOptions,
  RulePage,
  ToolsListError,
} from '../generated/core.js';
import type { DiffResult } from '../types.js';

export type Outcome<Value> = ({ ok: true } & Value) | { ok: false; error: ToolsListError };

/** The WebAssembly module's functions. They take text and return plain data, even for bad input. */
interface Core {
  approve(pending: string, options: PinOptions): Outcome<Decision>;
  baseline(list: string, options: PinOptions): Outcome<Decision>;
  check(list: string, options: PinOptions): Outcome<Decision>;
  diff(oldText: string, newText: string, options?: DiffOptions): DiffResult;
  lint(text: string, options?: LintOptions): Outcome<{ report: LintReport }>;
  lintSarif(files: ListFile[], options?: LintOptions): Outcome<{ sarif: string }>;
  /** `tools` is JSON text, which `JSON.parse` turns into objects faster than the module could. */
  parse(text: string, options?: LintOptions): Outcome<{ tools: string; handshake?: Handshake }>;
  readBaseline(text: string, label?: string, lang?: Lang): Outcome<BaselineSummary>;
  readPending(text: string, id: string, lang?: Lang): Outcome<PendingSummary>;
  rules(lang?: Lang): RulePage[];
  serverId(label: string): string;
  validateSettings(text: string, lang?: Lang): Outcome<unknown>;
}

let instance: Core | undefined;

/** Instantiates the module on first use, so that importing the library costs nothing. */
export function core(): Core {
  if (!instance) {
    initSync({ module: wasmBytes() });
    instance = {
      approve,
      baseline,
      check,
      diff,
      lint,
      lintSarif,
      parse,
      readBaseline,
      readPending,
      rules,
      serverId,
      validateSettings,
    };
  }
  return instance;
}
