import type { Failed } from '../../baseline/errors.js';
import type { DecisionResult } from '../../baseline/result.js';
import type { CatalogFinding, CrossFinding, DriftFinding } from '../../generated/core.js';
import { escapeText } from '../../text/escape.js';
import type { RenderContext } from '../context.js';
import type { BatchSummary } from '../emitter.js';
import { stack } from '../layout.js';
import { worstFirst } from '../severity.js';
import { acceptedNotes, batchSentences, failureSentence, nextSteps } from '../summary.js';
import { changesMarkdown, summaryMarkdown, verdictMarkdown } from './diff.js';
import { fingerprintNote } from './lint.js';
import { callout, code, codeBlock, name, prose, settingsMarkdown } from './syntax.js';

/** How many findings of a kind are shown without `verbose`. */
const MAX_FINDINGS = 25;

export function checkMarkdown(context: RenderContext, result: DecisionResult): string[] {
  const { report } = result;
  const { diff, score } = report;
  const { verbose } = context;
  const labels = context.strings.baseline;
  const section = (title: string, items: string[]) => {
    const shown = verbose ? items : items.slice(0, MAX_FINDINGS);
    const rest = items.length - shown.length;
    const more = rest > 0 ? [`- ${context.strings.andMore(rest)}`] : [];
    return items.length > 0 ? [`### ${title}`, '', ...shown, ...more] : [];
  };
  const notes = [...report.notes, ...acceptedNotes(context, report)];
  return stack(
    [`## Forecall: ${code(report.target)}`],
    [`**${prose(labels.status[report.status])}**`],
    summaryMarkdown(context, diff, report.tokens),
    score ? verdictMarkdown(context, { ...diff, score }) : [],
    settingsMarkdown(context, report.appliedSettings),
    ...notes.map((note) => callout(context.strings.note, note)),
    section(
      labels.security,
      worstFirst(report.catalogFindings).map(
        (finding) =>
          `${item(context, finding)} ${prose(finding.message)}${fingerprintNote(finding.fingerprint ?? undefined)}`,
      ),
    ),
    section(
      labels.drift,
      worstFirst(report.findings).map((finding) => item(context, finding)),
    ),
    changesMarkdown(context, diff),
    ...nextSteps(context, result).map(({ text, command }) =>
      stack([prose(text)], codeBlock('sh', command ? [escapeText(command)] : [])),
    ),
  );
}

function item(
  context: RenderContext,
  { severity, patternId, toolName }: DriftFinding | CatalogFinding,
): string {
  const subject = toolName === null ? context.strings.baseline.instructions : name(toolName);
  return `- **${severity}** ${code(patternId)} ${subject}`;
}

/** The verdict, each server that was not skipped, and then the findings across servers. */
export function batchMarkdown(context: RenderContext, batch: BatchSummary): string[] {
  const { serverResults, errors, across } = batch;
  const crossItems = across.findings.map(crossItem);
  return stack(
    ['# Forecall', '', `**${prose(batchSentences(context, batch).join(' '))}**`],
    settingsMarkdown(context, across.appliedSettings),
    ...errors.map((error) => failureMarkdown(context, { ok: false, kind: 'server', error })),
    ...serverResults.map(({ server, result }) => {
      if (!result) return [];
      return result.ok
        ? checkMarkdown(context, result)
        : failureMarkdown(context, result, server.label);
    }),
    crossItems.length > 0 ? [`## ${context.strings.servers.across}`, '', ...crossItems] : [],
  );
}

function crossItem({ severity, patternId, message, fingerprint }: CrossFinding): string {
  const note = fingerprintNote(fingerprint ?? undefined);
  return `- **${severity}** ${code(patternId)} ${prose(message)}${note}`;
}

export function failureMarkdown(context: RenderContext, failure: Failed, label?: string): string[] {
  return stack(
    [label ? `## Forecall: ${code(label)}` : '## Forecall'],
    callout(context.strings.error, failureSentence(context, failure)),
  );
}
