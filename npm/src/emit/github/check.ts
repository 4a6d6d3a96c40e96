import type { DecisionResult } from '../../baseline/result.js';
import type { CatalogFinding, DriftFinding, Severity } from '../../generated/core.js';
import type { RenderContext } from '../context.js';
import { worstFirst } from '../severity.js';
import { acceptedNotes, nextSteps } from '../summary.js';

import { type Annotation, findingTitle, renderAnnotations } from './annotation.js';
import { describeChange } from './diff.js';
import type { Locate } from './places.js';
import { annotateSettings } from './settings.js';

export const LEVELS: Record<Severity, Annotation['level']> = {
  critical: 'error',
  high: 'error',
  medium: 'warning',
  low: 'notice',
};
const MAX_CHANGES = 3;

/** What became of the list, then an annotation for each finding. */
export function annotateCheck(
  context: RenderContext,
  result: DecisionResult,
  view: { locate: Locate },
): string[] {
  const { report } = result;
  const { locate } = view;
  const title = `forecall: ${report.target}`;
  const steps = nextSteps(context, result).flatMap(({ text, command = [] }) =>
    [text, command].flat(),
  );
  const outcome: Annotation = {
    level: report.verdict === 'passed' ? 'notice' : 'error',
    title,
    message: [context.strings.baseline.status[report.status], ...steps],
  };
  const notes = [...report.notes, ...acceptedNotes(context, report)];
  const annotate = (
    { severity, patternId, toolName }: DriftFinding | CatalogFinding,
    pointer: string,
    message: string[],
  ): Annotation => ({
    level: LEVELS[severity],
    title: findingTitle(patternId, toolName),
    message,
    ...locate(toolName, pointer),
  });
  return renderAnnotations([
    outcome,
    ...annotateSettings(title, report.appliedSettings),
    ...notes.map((message) => ({ level: 'notice' as const, title, message })),
    ...worstFirst(report.catalogFindings).map((finding) =>
      annotate(finding, finding.pointer, [finding.message, finding.recommendation]),
    ),
    ...worstFirst(report.findings).map((finding) =>
      annotate(finding, finding.changes[0]?.pointer ?? '', describeDrift(context, finding)),
    ),
  ]);
}

function describeDrift(context: RenderContext, { patternName, changes }: DriftFinding): string[] {
  const shown = changes.slice(0, MAX_CHANGES).flatMap((change) => describeChange(context, change));
  const rest = changes.length - MAX_CHANGES;
  return [patternName, ...shown, ...(rest > 0 ? [context.strings.andMore(rest)] : [])];
}
