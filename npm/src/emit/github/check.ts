import type { DecisionResult } from '../../baseline/result.js';
import type { CatalogFinding, DriftFinding, Lang, Severity } from '../../generated/core.js';
import { STRINGS } from '../../locales/index.js';
import { nextSteps } from '../pin/next-steps.js';
import { acceptedNotes } from '../pin/report.js';
import type { Screen } from '../screen.js';
import { worstFirst } from '../severity.js';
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
  screen: Screen,
  settled: DecisionResult,
  view: { lang: Lang; locate: Locate },
): string[] {
  const { report } = settled;
  const { lang, locate } = view;
  const title = `forecall: ${report.target}`;
  const steps = nextSteps(settled, lang).flatMap(({ text, words = [] }) => [text, words].flat());
  const outcome: Annotation = {
    level: report.verdict === 'passed' ? 'notice' : 'error',
    title,
    message: [STRINGS[lang].baseline.status[report.status], ...steps],
  };
  const notes = [...report.notes, ...acceptedNotes(report, lang)];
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
      annotate(finding, finding.changes[0]?.pointer ?? '', describeDrift(screen, finding)),
    ),
  ]);
}

function describeDrift(screen: Screen, { patternName, changes }: DriftFinding): string[] {
  const shown = changes.slice(0, MAX_CHANGES).flatMap((change) => describeChange(screen, change));
  const rest = changes.length - MAX_CHANGES;
  return [patternName, ...shown, ...(rest > 0 ? [screen.strings.andMore(rest)] : [])];
}
