// The plain text of the lenses and the status bar.
import { escapeText, type Issue, type Lang, type ToolScore } from 'forecall/inline';
import { type Analysis, issuesOf } from './analysis.js';
import { STRINGS } from './strings.js';

export interface Status {
  text: string;
  tooltip: string;
  /** `forecall lint` would fail too: the list was refused, or the core says that a gate failed. */
  fails: boolean;
}

export function lensTitle({ score, issues, tokens }: ToolScore, lang: Lang): string {
  const strings = STRINGS[lang];
  const alarm = securityAlarm(issues, lang).map((text) => `$(warning) ${text}`);
  const others = issues.filter(({ category }) => category !== 'security').length;
  const findings = others > 0 ? [strings.findings(others)] : [];
  return [...alarm, strings.score(score), ...findings, strings.tokens(tokens)].join(' · ');
}

export function statusOf({ report, appliedSettings }: Analysis, lang: Lang): Status {
  const strings = STRINGS[lang];
  const applied = appliedSettings ? [escapeText(appliedSettings.message)] : [];
  const icon = appliedSettings ? ' $(gear)' : '';
  if (!report) {
    const tooltip = [strings.notScored, ...applied].join('\n');
    return { text: `Forecall –${icon}`, tooltip, fails: true };
  }

  const { toolCount, tokens, failedGates, notices } = report;
  const average = report.scoreAvg.toFixed(1);
  const alarm = securityAlarm(issuesOf(report), lang);
  const lines = [
    ...alarm,
    [strings.average(average), strings.tools(toolCount), strings.tokens(tokens)].join(' · '),
    ...[...failedGates, ...notices].map(({ message }) => escapeText(message)),
    ...applied,
  ];
  const fails = failedGates.length > 0;
  return { text: `Forecall ${average}${icon}`, tooltip: lines.join('\n'), fails };
}

/** Poison does not lower a score, so it is named before the score is. */
function securityAlarm(issues: Issue[], lang: Lang): string[] {
  const { length } = issues.filter(({ category }) => category === 'security');
  return length > 0 ? [STRINGS[lang].securityFindings(length)] : [];
}
