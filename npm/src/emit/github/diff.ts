import type { Change, DiffReport, Impact } from '../../generated/core.js';
import type { RenderContext } from '../context.js';
import { excerpt } from '../layout.js';
import { renderVerdict } from '../text/diff.js';
import { renderWords } from '../word-diff.js';
import { type Annotation, findingTitle, renderAnnotations } from './annotation.js';
import type { Locate } from './places.js';
import { annotateSettings } from './settings.js';

const LEVELS: Record<Impact, Annotation['level']> = {
  hostile: 'error',
  annotation: 'error',
  breaking: 'error',
  unknown: 'warning',
  wording: 'warning',
  compatible: 'notice',
  none: 'notice',
};
const EDIT_WIDTH = 100;
const EDIT_LINES = 6;
const POINTER_WIDTH = 200;

/** The verdict, then an annotation for each change, with a repeated one shown once. */
export function annotateDiff(
  context: RenderContext,
  report: DiffReport,
  { locate, notes }: { locate: Locate; notes: string[] },
): string[] {
  const about = (level: Annotation['level']) => (message: string) => ({
    level,
    title: 'forecall',
    message,
  });
  const changes = report.groups.flatMap((group) => {
    const change = report.changes[group[0] ?? 0];
    if (!change) return [];
    const title = findingTitle(change.impact, change.tool);
    return {
      level: LEVELS[change.impact],
      title: group.length > 1 ? `${title} · ${context.strings.diff.places(group.length)}` : title,
      message: describeChange(context, change),
      ...locate(change.tool, change.pointer),
    };
  });
  return renderAnnotations([
    ...renderVerdict(context, report).map(about(report.failed ? 'error' : 'notice')),
    ...annotateSettings('forecall', report.appliedSettings),
    ...notes.map(about('notice')),
    ...changes,
  ]);
}

export function describeChange(
  context: RenderContext,
  { pointer, reason, words }: Change,
): string[] {
  const edit = renderWords(context, words, EDIT_WIDTH).flatMap(({ lines }) =>
    lines.length > EDIT_LINES ? [...lines.slice(0, EDIT_LINES), '…'] : lines,
  );
  return [pointer ? `${excerpt(pointer, POINTER_WIDTH)}: ${reason}` : reason, ...edit];
}
