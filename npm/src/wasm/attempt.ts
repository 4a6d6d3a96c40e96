// Validates a caller's arguments, and turns a trap in the core into an error.
import { type Lang, LIMITS } from '../generated/core.js';
import type { ToolsListError } from '../types.js';
import { type Core, core } from './core.js';

type Failure = { ok: false; error: ToolsListError };

const en = {
  notText:
    'The tools list must be a string of JSON. Pass an object through JSON.stringify, or bytes through a TextDecoder.',
  missingPath: 'Each file needs a `path`, as a string.',
  internal: (cause: string) =>
    `Forecall could not finish (${cause}). It ran out of memory, or has a bug.`,
};

const ja: typeof en = {
  notText:
    'ツール一覧は JSON の文字列で渡してください。オブジェクトは JSON.stringify で、バイト列は TextDecoder で変換できます。',
  missingPath: '各ファイルには文字列の `path` が必要です。',
  internal: (cause) =>
    `処理を完了できませんでした（${cause}）。メモリ不足か、Forecall の不具合です。`,
};

const stringsFor = (lang?: Lang) => (lang === 'ja' ? ja : en);

/** Runs `job` if all of `texts` are strings, and turns a trap into an error. */
export function attempt<Result>(
  texts: unknown[],
  options: { lang?: Lang } | undefined,
  job: (core: Core) => Result,
): Result | Failure {
  if (texts.some((text) => typeof text !== 'string')) {
    return { ok: false, error: { code: 'not_text', message: stringsFor(options?.lang).notText } };
  }
  // A module that is missing or not yet loaded is no fault of the input, so that is thrown.
  const loaded = core();
  try {
    return job(loaded);
  } catch (thrown) {
    return internalError(thrown, options?.lang);
  }
}

export function missingPath(lang?: Lang): Failure {
  return { ok: false, error: { code: 'invalid_options', message: stringsFor(lang).missingPath } };
}

export function internalError(thrown: unknown, lang?: Lang): Failure {
  const message = stringsFor(lang).internal(String(thrown));
  return { ok: false, error: { code: 'internal_error', message } };
}

/**
 * WebAssembly memory never shrinks, so the core gets only enough of an oversized text to refuse
 * it. A UTF-16 unit is at least one byte, so this is over the limit even once a BOM is dropped.
 */
export function clip(text: string, options?: { maxBytes?: number }): string {
  return text.slice(0, Number(options?.maxBytes ?? LIMITS.maxBytes) + 2);
}
