import type { DecisionResult } from '../../baseline/result.js';
import type { Lang, PinReport, ServerInfo } from '../../generated/core.js';
import { STRINGS } from '../../locales/index.js';
import { escapeText } from '../../text/escape.js';
import { type DiffView, renderChanges, renderVerdict } from '../diff/changes.js';
import { stack } from '../layout.js';
import { renderMessage } from '../messages.js';
import { paragraph, type Screen } from '../screen.js';
import { renderSettings } from '../settings.js';
import { brief, renderDrift, renderSecurity } from './findings.js';
import { nextSteps } from './next-steps.js';

/** All that a person needs in order to judge a list. */
export function renderEvidence(screen: Screen, report: PinReport, view: DiffView): string[] {
  const { lang } = view;
  const { diff, score } = report;
  const { colors, strings } = screen;
  const facts = [strings.tools(report.toolCount), serverName(report.serverInfo), report.era];
  return stack(
    [
      `${colors.bold(escapeText(report.target))}  ${colors.dim(facts.filter(Boolean).join(' · '))}`,
      ...report.notes.flatMap((note) => renderMessage(screen, 'note', note)),
      ...renderSettings(screen, report.appliedSettings),
    ],
    renderDrift(screen, report.findings, lang),
    renderChanges(screen, diff, view),
    renderSecurity(screen, report.catalogFindings, lang),
    score ? renderVerdict(screen, { ...diff, score }, lang) : [],
  );
}

/** What became of the list, and what to do next. */
export function renderConclusion(screen: Screen, settled: DecisionResult, lang: Lang): string[] {
  const { report, baselineFile, declined } = settled;
  const { colors } = screen;
  const own = STRINGS[lang].baseline;
  if (declined) return paragraph(screen, own.declined, 0, colors.yellow);
  const { status, verdict, missingBaseline } = report;
  const calm = status === 'changed' || status === 'refused' ? colors.yellow : colors.green;
  return stack(
    [
      ...acceptedNotes(report, lang).flatMap((text) => paragraph(screen, text, 0, colors.yellow)),
      ...paragraph(screen, own.status[status], 0, verdict === 'passed' ? calm : colors.red),
      ...(missingBaseline ? [] : [colors.dim(`${own.baseline}: ${escapeText(baselineFile)}`)]),
    ],
    // What is to be copied is never wrapped.
    nextSteps(settled, lang).flatMap(({ text, words }) => [
      ...paragraph(screen, text),
      ...(words ? [`  ${escapeText(words)}`] : []),
    ]),
  );
}

/** Says how many security findings are not shown because they were accepted. */
export function acceptedNotes({ acceptedCount }: PinReport, lang: Lang): string[] {
  return acceptedCount > 0 ? [STRINGS[lang].baseline.accepted(acceptedCount)] : [];
}

export function serverName({ name, version }: ServerInfo): string {
  return [name, version].flatMap((part) => (part ? brief(part) : [])).join(' ');
}
