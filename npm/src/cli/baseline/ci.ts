// `check` in the formats for CI.

import type { Failed } from '../../baseline/errors.js';
import type { DecisionResult } from '../../baseline/result.js';
import { renderAnnotations } from '../../emit/github/annotation.js';
import { annotateCheck } from '../../emit/github/check.js';
import { locatorFor, NOWHERE } from '../../emit/github/places.js';
import { checkMarkdown } from '../../emit/markdown/check.js';
import { code, remark } from '../../emit/markdown/text.js';
import type { Screen } from '../../emit/screen.js';
import { repositoryPath } from '../../files/repository-path.js';
import type { Lang } from '../../generated/core.js';
import { describeFailure } from '../../locales/errors.js';
import type { CiFormat } from '../flags.js';

export interface View {
  format: CiFormat;
  lang: Lang;
  verbose: boolean;
}

export function renderForCi(screen: Screen, settled: DecisionResult, view: View): string[] {
  if (view.format === 'markdown') return checkMarkdown(screen, settled, view);
  const { place } = settled;
  const locate = place ? locatorFor(repositoryPath(place.file), place.text) : NOWHERE;
  return annotateCheck(screen, settled, { ...view, locate });
}

export function renderFailureForCi(
  screen: Screen,
  failure: Failed,
  view: Pick<View, 'format' | 'lang'>,
  label?: string,
): string[] {
  const { message, file } = describeFailure(failure, view.lang);
  const text = file === undefined ? message : `${file}: ${message}`;
  return view.format === 'markdown'
    ? [
        label ? `## Forecall: ${code(label)}` : '## Forecall',
        '',
        ...remark(screen.strings.error, text),
      ]
    : renderAnnotations([
        { level: 'error', title: label ? `forecall: ${label}` : 'forecall', message: text },
      ]);
}
