// The messages of errors and warnings. They may quote a server, so escape them for display.
import type { Failed } from '../baseline/errors.js';
import type { Lang } from '../generated/core.js';
import type { CaptureWarning, ConnectError } from '../mcp/errors.js';
import { STRINGS } from './index.js';

export function describeError(error: ConnectError, lang: Lang): string {
  return STRINGS[lang].connect.failure(error);
}

export function describeWarning(warning: CaptureWarning, lang: Lang): string {
  return STRINGS[lang].connect.warning(warning);
}

/** The error with its message, as JSON output has it. */
export function describeFailure(
  failure: Failed,
  lang: Lang,
): { code: string; message: string; file?: string } {
  switch (failure.kind) {
    case 'server':
      return { ...failure.error, message: describeError(failure.error, lang) };
    case 'file':
      return { ...failure.error, file: failure.file };
    case 'store':
      return { ...failure.error, message: STRINGS[lang].baseline.failure(failure.error) };
  }
}
