import type { InputError } from '../../files/input.js';
import type { Issue, LintReport } from '../../generated/core.js';
import type { RenderContext } from '../context.js';
import { errorLocations } from '../error-locations.js';
import { allFindings } from '../text/lint.js';
import { groupByRule } from '../text/lint-findings.js';
import { type Annotation, findingTitle, renderAnnotations } from './annotation.js';
import { annotateSettings } from './settings.js';

const LEVELS: Record<Issue['severity'], Annotation['level']> = {
  critical: 'error',
  major: 'error',
  minor: 'warning',
};

interface View {
  /** What to call the list. */
  name: string;
  /** Its path in the repository, unless it came from stdin or a server. */
  file?: string;
}

export function annotateReport(context: RenderContext, report: LintReport, view: View): string[] {
  const { strings } = context;
  const title = `forecall: ${view.name}`;
  const about = (level: Annotation['level'], message: string) => ({ level, title, message });
  const summary = [
    `${strings.average} ${report.scoreAvg.toFixed(1)}/100`,
    strings.tools(report.toolCount),
  ];
  return renderAnnotations([
    ...report.failedGates.map(({ message }) => about('error', `${strings.failed}: ${message}`)),
    ...annotateSettings(title, report.appliedSettings),
    about('notice', summary.join(' · ')),
    ...report.notices.map(({ message }) => about('notice', message)),
    ...groupByRule(allFindings(report))
      .flat()
      .map(({ severity, code, toolName, message, line, column }) => ({
        level: LEVELS[severity],
        title: findingTitle(code, toolName),
        message,
        file: view.file,
        line,
        column,
      })),
  ]);
}

export function annotateError(
  context: RenderContext,
  error: InputError,
  { name, file }: View,
): string[] {
  const places = errorLocations(context, error);
  return renderAnnotations(
    (places.length > 0 ? places : [{ ...error, text: '' }]).map(({ text, line, column }) => ({
      level: 'error',
      title: `forecall: ${name}`,
      message: `${error.message} ${text}`.trimEnd(),
      file,
      line,
      column,
    })),
  );
}
