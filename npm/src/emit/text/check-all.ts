// The report of `--all`: the findings of each server, then a table with a row for each.

import { isShellSafe, shellWord } from '../../baseline/command.js';
import { ownCommand } from '../../baseline/own-command.js';
import type { ServerResult } from '../../discovery/batch.js';
import { serverStatus } from '../../discovery/batch.js';
import type { CrossFinding, ServerStatus } from '../../generated/core.js';
import { escapeText } from '../../text/escape.js';
import { grouped } from '../../text/numbers.js';
import { type Paint, paragraph, type RenderContext } from '../context.js';
import type { BatchSummary } from '../emitter.js';
import { alignLeft, alignRight, stack, widest } from '../layout.js';
import { batchSentences, totalTokens } from '../summary.js';
import { renderConclusion, renderEvidence } from './check.js';
import { brief, heading } from './check-findings.js';
import { renderConnectError, renderFailure, renderSettings, renderWarning } from './messages.js';
import { renderUntrusted } from './servers.js';

export function renderBatch(context: RenderContext, batch: BatchSummary): string[] {
  const { serverResults, across, errors } = batch;
  return stack(
    ...serverResults.map((entry) => renderServerResult(context, entry)),
    errors.flatMap((error) => renderConnectError(context, error)),
    renderCrossFindings(context, across.findings),
    renderSettings(context, across.appliedSettings),
    renderTable(context, batch),
    renderBatchVerdict(context, batch),
  );
}

/** Empty for a server with nothing to add to its row in the table. */
function renderServerResult(context: RenderContext, { server, result }: ServerResult): string[] {
  if (!result) return [];
  const title = context.colors.bold(escapeText(server.label));
  if (!result.ok) {
    const hint =
      result.error.code === 'unset_variable' ? renderSingleCheckHint(context, server) : [];
    return [title, ...renderFailure(context, result), ...hint];
  }
  const { findings, catalogFindings, notes, appliedSettings } = result.report;
  const warnings = result.warnings.flatMap((warning) => renderWarning(context, warning));
  if (findings.length + catalogFindings.length + notes.length === 0 && !appliedSettings) {
    return warnings.length > 0 ? [title, ...warnings] : [];
  }
  return stack(renderEvidence(context, result.report), warnings, renderConclusion(context, result));
}

function renderSingleCheckHint(
  context: RenderContext,
  { entries: [{ client, file, name }] }: ServerResult['server'],
): string[] {
  if (client === undefined || !isShellSafe(name) || !isShellSafe(file)) return [];
  const words = [...ownCommand(), 'check', '--global', '--config', file, '--server', name];
  return [
    ...paragraph(context, context.strings.servers.alone),
    `  ${words.map(shellWord).join(' ')}`,
  ];
}

function renderCrossFindings(context: RenderContext, findings: CrossFinding[]): string[] {
  const { colors } = context;
  const lines = findings.flatMap((finding) => [
    heading(context, finding),
    ...paragraph(context, finding.message, 4),
    ...(finding.fingerprint ? [colors.dim(`    fingerprint: ${finding.fingerprint}`)] : []),
  ]);
  return lines.length > 0 ? [colors.bold(context.strings.servers.across), ...lines] : [];
}

function renderTable(
  { colors, strings }: RenderContext,
  { serverResults }: BatchSummary,
): string[] {
  const labels = strings.servers;
  const paints: Record<ServerStatus, Paint> = {
    passed: colors.green,
    failed: colors.red,
    unchecked: colors.red,
    skipped: colors.yellow,
  };
  const rows = serverResults.map((entry) => {
    const { server, result, tokens } = entry;
    const decided = result?.ok ? result : undefined;
    const clients = new Set(server.entries.flatMap(({ client }) => client ?? []));
    return {
      verdict: serverStatus(entry),
      label: brief(server.label),
      status: decided ? labels.status[decided.report.status] : labels.state[server.skip ?? 'error'],
      tools: decided ? strings.tools(decided.report.toolCount) : '',
      tokens: tokens === undefined ? '' : labels.tokens(grouped(tokens)),
      clients: [...clients].join(', '),
    };
  });
  const width = (column: keyof (typeof rows)[number]) => widest(rows.map((row) => row[column]));
  const verdictWidth = widest(rows.map(({ verdict }) => labels.verdict[verdict]));
  return rows.map((row) =>
    [
      '',
      paints[row.verdict](alignLeft(labels.verdict[row.verdict], verdictWidth)),
      alignLeft(row.label, width('label')),
      alignLeft(row.status, width('status')),
      alignRight(row.tools, width('tools')),
      alignRight(row.tokens, width('tokens')),
      row.clients && colors.dim(row.clients),
    ]
      .join('  ')
      .trimEnd(),
  );
}

export function renderBatchVerdict(context: RenderContext, batch: BatchSummary): string[] {
  const { serverResults, across } = batch;
  const tokens = totalTokens(batch);
  const { colors, strings } = context;
  const labels = context.strings.servers;
  const paint = across.verdict === 'passed' ? colors.green : colors.red;
  return [
    ...(tokens > 0 ? paragraph(context, labels.cost(strings.tokens(tokens)), 0, colors.dim) : []),
    ...batchSentences(context, batch).flatMap((sentence) => paragraph(context, sentence, 0, paint)),
    ...renderUntrusted(context, serverResults),
  ];
}
