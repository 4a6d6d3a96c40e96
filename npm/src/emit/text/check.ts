import type { DecisionResult } from '../../baseline/result.js';
import type { PinReport, ServerInfo } from '../../generated/core.js';
import { escapeText } from '../../text/escape.js';
import { paragraph, type RenderContext } from '../context.js';
import { stack } from '../layout.js';
import { unreadLanguage } from '../notices.js';
import { acceptedNotes, nextSteps } from '../summary.js';
import { brief, renderDrift, renderSecurity } from './check-findings.js';
import { renderChanges, renderVerdict } from './diff.js';
import { renderSummary } from './diff-summary.js';
import { renderMessage, renderSettings } from './messages.js';

/** The changes and the findings: what a person reads before approving a list. */
export function renderEvidence(context: RenderContext, report: PinReport): string[] {
  const { diff, score } = report;
  const { colors, strings } = context;
  const facts = [strings.tools(report.toolCount), serverName(report.serverInfo), report.era];
  return stack(
    [
      `${colors.bold(escapeText(report.target))}  ${colors.dim(facts.filter(Boolean).join(' · '))}`,
      ...report.notes.flatMap((note) => renderMessage(context, 'note', note)),
      ...renderSettings(context, report.appliedSettings),
    ],
    renderSummary(context, diff, report.tokens),
    renderDrift(context, report.findings),
    renderChanges(context, diff),
    renderSecurity(context, report.catalogFindings),
    score ? renderVerdict(context, { ...diff, score }) : [],
  );
}

/** Whether the list was pinned, and what to do next. */
export function renderConclusion(context: RenderContext, result: DecisionResult): string[] {
  const { report, baselineFile, declined } = result;
  const { colors } = context;
  const labels = context.strings.baseline;
  if (declined) return paragraph(context, labels.status.declined, 0, colors.yellow);
  const { status, verdict, missingBaseline } = report;
  const needsAttention = status === 'changed' || status === 'refused' || unreadLanguage(result.run);
  const passPaint = needsAttention ? colors.yellow : colors.green;
  return stack(
    [
      ...acceptedNotes(context, report).flatMap((text) =>
        paragraph(context, text, 0, colors.yellow),
      ),
      ...paragraph(
        context,
        labels.status[status],
        0,
        verdict === 'passed' ? passPaint : colors.red,
      ),
      ...(missingBaseline ? [] : [colors.dim(`${labels.baseline}: ${escapeText(baselineFile)}`)]),
    ],
    // A command is not wrapped, so that it can be copied.
    nextSteps(context, result).flatMap(({ text, command }) => [
      ...paragraph(context, text),
      ...(command ? [`  ${escapeText(command)}`] : []),
    ]),
  );
}

export function serverName({ name, version }: ServerInfo): string {
  return [name, version].flatMap((part) => (part ? brief(part) : [])).join(' ');
}
