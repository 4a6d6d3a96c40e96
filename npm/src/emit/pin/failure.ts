import type { Failed } from '../../baseline/errors.js';
import type { Lang } from '../../generated/core.js';
import { STRINGS } from '../../locales/index.js';
import { renderConnectError } from '../connect/messages.js';
import { renderInputError, renderMessage } from '../messages.js';
import type { Screen } from '../screen.js';

export function renderFailure(screen: Screen, failure: Failed, lang: Lang): string[] {
  switch (failure.kind) {
    case 'server':
      return renderConnectError(screen, failure.error, lang);
    case 'file':
      return renderInputError(screen, failure.error, failure.file);
    case 'store':
      return renderMessage(screen, 'error', STRINGS[lang].baseline.failure(failure.error));
  }
}
