import type { Lang, PinReport, ServerInfo } from '../../generated/core.js';
import { shellWord } from '../../pin/command.js';
import type { Settled } from '../../pin/settle.js';
import { type DiffView, renderChanges, renderVerdict } from '../diff/changes.js';
import { escapeText } from '../escape.js';
import { stack } from '../layout.js';
import { renderMessage } from '../messages.js';
import { paragraph, type Screen } from '../screen.js';
import { renderIgnored } from '../settings.js';
import { brief, renderDrift, renderSecurity } from './findings.js';
import { PIN_STRINGS } from './strings.js';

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
    ],
    renderDrift(screen, report.findings, lang),
    renderChanges(screen, diff, view),
    renderSecurity(screen, report.catalogFindings, lang),
    score ? renderVerdict(screen, { ...diff, score }, lang) : [],
  );
}

/** What became of the list, and what to do next. */
export function renderConclusion(
  screen: Screen,
  { report, baselineFile, approveCommand, similarLabel, declined }: Settled,
  { lang, settingsFile }: { lang: Lang; settingsFile?: string },
): string[] {
  const { colors } = screen;
  const own = PIN_STRINGS[lang];
  if (declined) return paragraph(screen, own.declined, 0, colors.yellow);
  const { status, verdict, acceptedCount, ignoredCount, missingBaseline, needsAcceptance } = report;
  const quietly = (text: string) => paragraph(screen, text, 0, colors.dim);
  // What is to be copied is never wrapped.
  const offer = (text: string, words: string) => [
    ...paragraph(screen, text),
    `  ${escapeText(words)}`,
  ];
  const calm = status === 'changed' || status === 'refused' ? colors.yellow : colors.green;
  return stack(
    [
      ...(acceptedCount > 0 ? quietly(own.accepted(acceptedCount)) : []),
      ...renderIgnored(screen, { ignoredCount, ignoredSecurityCount: ignoredCount }, settingsFile),
      ...paragraph(screen, own.status[status], 0, verdict === 'passed' ? calm : colors.red),
      ...(missingBaseline ? [] : [colors.dim(`${own.baseline}: ${escapeText(baselineFile)}`)]),
    ],
    similarLabel === undefined ? [] : offer(own.similar, `--label ${shellWord(similarLabel)}`),
    [
      ...(approveCommand === undefined ? [] : offer(own.toApprove, approveCommand)),
      ...(needsAcceptance ? paragraph(screen, own.toAccept) : []),
    ],
  );
}

export function serverName({ name, version }: ServerInfo): string {
  return [name, version].flatMap((part) => (part ? brief(part) : [])).join(' ');
}
