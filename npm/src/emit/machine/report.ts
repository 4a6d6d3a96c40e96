// One report on many servers: what needs reading first, and a line for each at the end.

import { isShellSafe, shellWord } from '../../baseline/command.js';
import { ownCommand } from '../../baseline/own-command.js';
import type { ServerResult } from '../../discovery/batch.js';
import { type BatchSummary, type ServerStatus, serverStatus } from '../../discovery/outcome.js';
import type { CrossFinding, Lang } from '../../generated/core.js';
import { STRINGS } from '../../locales/index.js';
import { escapeText } from '../../text/escape.js';
import { grouped } from '../../text/numbers.js';
import { renderConnectError, renderWarning } from '../connect/messages.js';
import type { DiffView } from '../diff/changes.js';
import { alignLeft, alignRight, stack, widest } from '../layout.js';
import { renderFailure } from '../pin/failure.js';
import { brief, heading } from '../pin/findings.js';
import { renderConclusion, renderEvidence } from '../pin/report.js';
import { type Paint, paragraph, type Screen } from '../screen.js';
import { renderSettings } from '../settings.js';
import { renderUntrusted } from './servers.js';

export function renderSweep(screen: Screen, outcome: BatchSummary, view: DiffView): string[] {
  const { serverResults, across, errors } = outcome;
  const { lang } = view;
  return stack(
    ...serverResults.map((visit) => renderVisit(screen, visit, view)),
    errors.flatMap((error) => renderConnectError(screen, error, lang)),
    renderAcross(screen, across.findings, lang),
    renderSettings(screen, across.appliedSettings),
    renderTable(screen, outcome, lang),
    renderTally(screen, outcome, lang),
  );
}

/** Nothing for a server of which its line in the table says all. */
function renderVisit(screen: Screen, { server, result }: ServerResult, view: DiffView): string[] {
  if (!result) return [];
  const { lang } = view;
  const title = screen.colors.bold(escapeText(server.label));
  if (!result.ok) {
    const hint = result.error.code === 'unset_variable' ? renderAlone(screen, server, lang) : [];
    return [title, ...renderFailure(screen, result, lang), ...hint];
  }
  const { findings, catalogFindings, notes, appliedSettings } = result.report;
  const warnings = result.warnings.flatMap((warning) => renderWarning(screen, warning, lang));
  if (findings.length + catalogFindings.length + notes.length === 0 && !appliedSettings) {
    return warnings.length > 0 ? [title, ...warnings] : [];
  }
  return stack(
    renderEvidence(screen, result.report, view),
    warnings,
    renderConclusion(screen, result, lang),
  );
}

function renderAlone(
  screen: Screen,
  { entries: [{ client, file, name }] }: ServerResult['server'],
  lang: Lang,
): string[] {
  if (client === undefined || !isShellSafe(name) || !isShellSafe(file)) return [];
  const words = [...ownCommand(), 'check', '--global', '--config', file, '--server', name];
  return [...paragraph(screen, STRINGS[lang].servers.alone), `  ${words.map(shellWord).join(' ')}`];
}

function renderAcross(screen: Screen, findings: CrossFinding[], lang: Lang): string[] {
  const { colors } = screen;
  const lines = findings.flatMap((finding) => [
    heading(screen, finding),
    ...paragraph(screen, finding.message, 4),
    ...(finding.fingerprint ? [colors.dim(`    fingerprint: ${finding.fingerprint}`)] : []),
  ]);
  return lines.length > 0 ? [colors.bold(STRINGS[lang].servers.across), ...lines] : [];
}

function renderTable(
  { colors, strings }: Screen,
  { serverResults }: BatchSummary,
  lang: Lang,
): string[] {
  const own = STRINGS[lang].servers;
  const paints: Record<ServerStatus, Paint> = {
    passed: colors.green,
    failed: colors.red,
    unchecked: colors.red,
    skipped: colors.yellow,
  };
  const rows = serverResults.map((visit) => {
    const { server, result, tokens } = visit;
    const settled = result?.ok ? result : undefined;
    const clients = new Set(server.entries.flatMap(({ client }) => client ?? []));
    return {
      standing: serverStatus(visit),
      label: brief(server.label),
      status: settled
        ? own.status[settled.declined ? 'declined' : settled.report.status]
        : own.state[server.skip ?? 'error'],
      tools: settled ? strings.tools(settled.report.toolCount) : '',
      tokens: tokens === undefined ? '' : own.tokens(grouped(tokens)),
      clients: [...clients].join(', '),
    };
  });
  const width = (column: keyof (typeof rows)[number]) => widest(rows.map((row) => row[column]));
  const standingWidth = widest(rows.map(({ standing }) => own.standing[standing]));
  return rows.map((row) =>
    [
      '',
      paints[row.standing](alignLeft(own.standing[row.standing], standingWidth)),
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

/** What the run came to, in plain sentences. */
export function tally(
  { serverResults, across, errors, counts }: BatchSummary,
  lang: Lang,
): string[] {
  const own = STRINGS[lang].servers;
  const standings = (Object.keys(counts) as ServerStatus[]).filter(
    (standing) => counts[standing] > 0,
  );
  return [
    serverResults.length === 0
      ? own.none
      : own.tally(
          serverResults.length,
          standings.map((standing) => [counts[standing], own.standing[standing]]),
        ),
    across.isFailed && own.acrossFailed,
    errors.length > 0 && own.unreadable(errors.length),
    counts.skipped === serverResults.length && own.nothingChecked,
  ].filter((sentence) => sentence !== false);
}

export function renderTally(screen: Screen, outcome: BatchSummary, lang: Lang): string[] {
  const { serverResults, tokens, verdict } = outcome;
  const { colors, strings } = screen;
  const own = STRINGS[lang].servers;
  const paint = verdict === 'passed' ? colors.green : colors.red;
  return [
    ...(tokens > 0 ? paragraph(screen, own.cost(strings.tokens(tokens)), 0, colors.dim) : []),
    ...tally(outcome, lang).flatMap((sentence) => paragraph(screen, sentence, 0, paint)),
    ...renderUntrusted(screen, serverResults, lang),
  ];
}
