import { wasmBytes } from '#wasm-bytes';
import {
  diff,
  initSync,
  lint,
  lintSarif,
  parse,
  rules,
  validateSettings,
} from '../../../wasm/pkg/forecall_wasm.js';
import type {
  DiffOptions,
  Handshake,
  Lang,
  LintOptions,
  LintReport,
  ListFile,
  RulePage,
  ToolsListError,
} from '../generated/core.js';
import type { DiffResult } from '../types.js';

type Outcome<Value> = ({ ok: true } & Value) | { ok: false; error: ToolsListError };

/** The WebAssembly module's functions. They take text and return plain data, even for bad input. */
interface Core {
  diff(oldText: string, newText: string, options?: DiffOptions): DiffResult;
  lint(text: string, options?: LintOptions): Outcome<{ report: LintReport }>;
  lintSarif(files: ListFile[], options?: LintOptions): Outcome<{ sarif: string }>;
  /** `tools` is JSON text, which `JSON.parse` turns into objects faster than the module could. */
  parse(text: string, options?: LintOptions): Outcome<{ tools: string; handshake?: Handshake }>;
  rules(lang?: Lang): RulePage[];
  validateSettings(text: string, lang?: Lang): Outcome<unknown>;
}

let instance: Core | undefined;

/** Instantiates the module on first use, so that importing the library costs nothing. */
export function core(): Core {
  if (!instance) {
    initSync({ module: wasmBytes() });
    instance = { diff, lint, lintSarif, parse, rules, validateSettings };
  }
  return instance;
}
