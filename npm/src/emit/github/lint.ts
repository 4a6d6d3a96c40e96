import type { InputError } from '../../files/input.js';
import type { Issue, LintReport } from '../../generated/core.js';
import { groupByRule } from '../lint/findings.js';
import { allFindings } from '../lint/report.js';
import { placesOf } from '../messages.js';
import type { Screen } from '../screen.js';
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

export function annotateReport(screen: Screen, report: LintReport, view: View): string[] {
  const { strings } = screen;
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

export function annotateError(screen: Screen, error: InputError, { name, file }: View): string[] {
  const places = placesOf(screen, error);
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
