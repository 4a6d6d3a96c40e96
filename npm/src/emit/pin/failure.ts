import type { Failed } from '../../baseline/errors.js';
import type { Lang } from '../../generated/core.js';
import { describeError, renderConnectError } from '../connect/messages.js';
import { renderInputError, renderMessage } from '../messages.js';
import type { Screen } from '../screen.js';
import { PIN_STRINGS } from './strings.js';

/** The failure as JSON has it. Its message may quote a server. */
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
      return { ...failure.error, message: PIN_STRINGS[lang].failure(failure.error) };
  }
}

export function renderFailure(screen: Screen, failure: Failed, lang: Lang): string[] {
  switch (failure.kind) {
    case 'server':
      return renderConnectError(screen, failure.error, lang);
    case 'file':
      return renderInputError(screen, failure.error, failure.file);
    case 'store':
      return renderMessage(screen, 'error', PIN_STRINGS[lang].failure(failure.error));
  }
}
