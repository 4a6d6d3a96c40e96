import {
  type DiffOptions,
  type Lang,
  LIMITS,
  type LintOptions,
  type ListFile,
  type RulePage,
} from './generated/core.js';
import type {
  DiffResult,
  LintResult,
  SarifResult,
  ToolsListError,
  ToolsListResult,
} from './types.js';
import { core } from './wasm/core.js';

export type {
  Change,
  DiffOptions,
  DiffReport,
  Handshake,
  Impact,
  Issue,
  Lang,
  LintOptions,
  LintReport,
  ListFile,
  RulePage,
  TargetName,
  TargetVerdict,
  ToolComponents,
  ToolScore,
} from './generated/core.js';
export { COMPONENT_MAXIMA, LIMITS, LINT_VERSION, TARGETS } from './generated/core.js';
export type * from './types.js';

/**
 * Scores the tools in the JSON text of a `tools/list` result, and lists what to fix.
 * Bad input is a returned error, never an exception.
 */
export function lintToolsList(text: string, options?: LintOptions): LintResult {
  if (typeof text !== 'string') return notText(options);
  return core().lint(clip(text, options), options);
}

/**
 * Lints each file, and gives all of the findings as one SARIF 2.1.0 log.
 * The error is that of the first file which {@link lintToolsList} would refuse.
 */
export function lintToSarif(files: ListFile[], options?: LintOptions): SarifResult {
  if (!Array.isArray(files) || files.some((file) => typeof file?.text !== 'string')) {
    return notText(options);
  }
  const clipped = files.map(({ path, text }) => ({ path, text: clip(text, options) }));
  const result = core().lintSarif(clipped, options);
  return result.ok ? { ok: true, sarif: JSON.parse(result.sarif) } : result;
}

/** Reads the tools without scoring them. It refuses the same input as {@link lintToolsList}. */
export function parseToolsList(text: string, options?: LintOptions): ToolsListResult {
  if (typeof text !== 'string') return notText(options);
  const result = core().parse(clip(text, options), options);
  return result.ok ? { ...result, tools: JSON.parse(result.tools) } : result;
}

/**
 * Says what changed between two lists, dumps or baselines, and how much each change matters.
 * Bad input is a returned error, never an exception.
 */
export function diffToolsLists(
  oldText: string,
  newText: string,
  options?: DiffOptions,
): DiffResult {
  if (typeof oldText !== 'string' || typeof newText !== 'string') return notText(options);
  return core().diff(clip(oldText, options), clip(newText, options), options);
}

/** Every rule's page: what it reports, why, the fix, and two examples. */
export function rulePages(lang?: Lang): RulePage[] {
  return core().rules(lang);
}

/**
 * WebAssembly memory never shrinks, so the core gets only enough of an oversized text to refuse
 * it. A UTF-16 unit is at least one byte, so this is over the limit even once a BOM is dropped.
 */
function clip(text: string, options?: Pick<LintOptions, 'maxBytes'>): string {
  return text.slice(0, Number(options?.maxBytes ?? LIMITS.maxBytes) + 2);
}

function notText(options?: Pick<LintOptions, 'lang'>): { ok: false; error: ToolsListError } {
  const message =
    options?.lang === 'ja'
      ? 'ツール一覧は JSON の文字列で渡してください。オブジェクトは JSON.stringify で、バイト列は TextDecoder で変換できます。'
      : 'The tools list must be a string of JSON. Pass an object through JSON.stringify, or bytes through a TextDecoder.';
  return { ok: false, error: { code: 'not_text', message } };
}
