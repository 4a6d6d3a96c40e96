// `--format github`: workflow commands, which GitHub Actions shows as annotations.
import type { Failed } from '../../baseline/errors.js';
import type { DecisionResult } from '../../baseline/result.js';
import { repositoryPath } from '../../files/repository-path.js';
import type { RenderContext } from '../context.js';
import type { Emitter } from '../emitter.js';
import { batchSentences, diffNotes, failureSentence } from '../summary.js';
import { renderAnnotations } from './annotation.js';
import { annotateCheck, LEVELS } from './check.js';
import { annotateDiff } from './diff.js';
import { annotateError, annotateReport } from './lint.js';
import { locatorFor, NOWHERE } from './places.js';
import { annotateSettings } from './settings.js';

export const emitter: Emitter = {
  lint: (output, { lists }) =>
    output.plain((context) =>
      lists.flatMap((list) =>
        list.ok
          ? annotateReport(context, list.report, list)
          : annotateError(context, list.error, list),
      ),
    ),
  diff: (output, result) =>
    output.plain((context) =>
      result.ok
        ? annotateDiff(context, result.report, {
            notes: diffNotes(result),
            locate: result.file ? locatorFor(result.file, result.text) : NOWHERE,
          })
        : annotateError(context, result.error, result),
    ),
  check: (output, result) => output.plain((context) => annotateServer(context, result)),
  checkAll: (output, batch) =>
    output.plain((context) => [
      ...renderAnnotations([
        {
          level: batch.verdict === 'passed' ? 'notice' : 'error',
          title: 'forecall',
          message: batchSentences(context, batch),
        },
        ...annotateSettings('forecall', batch.across.appliedSettings),
        ...batch.across.findings.map(({ severity, patternId, message }) => ({
          level: LEVELS[severity],
          title: patternId,
          message,
        })),
      ]),
      ...batch.errors.flatMap((error) =>
        annotateFailure(context, { ok: false, kind: 'server', error }),
      ),
      ...batch.serverResults.flatMap(({ server, result }) => {
        if (!result) return [];
        return result.ok
          ? annotateServer(context, result)
          : annotateFailure(context, result, server.label);
      }),
    ]),
  failure: (output, failure) => output.plain((context) => annotateFailure(context, failure)),
};

function annotateServer(context: RenderContext, result: DecisionResult): string[] {
  const { place } = result;
  const locate = place ? locatorFor(repositoryPath(place.file), place.text) : NOWHERE;
  return annotateCheck(context, result, { locate });
}

function annotateFailure(context: RenderContext, failure: Failed, label?: string): string[] {
  const title = label ? `forecall: ${label}` : 'forecall';
  return renderAnnotations([{ level: 'error', title, message: failureSentence(context, failure) }]);
}
