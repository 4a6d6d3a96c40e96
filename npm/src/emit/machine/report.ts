// One report on many servers: what needs reading first, and a line for each at the end.

import { isPlain, shellWord } from '../../baseline/command.js';
import { ownCommand } from '../../baseline/own-command.js';
import { type Outcome, type Standing, standingOf } from '../../discovery/outcome.js';
import type { Visit } from '../../discovery/sweep.js';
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

export function renderSweep(screen: Screen, outcome: Outcome, view: DiffView): string[] {
  const { visits, across, errors } = outcome;
  const { lang } = view;
  return stack(
    ...visits.map((visit) => renderVisit(screen, visit, view)),
    errors.flatMap((error) => renderConnectError(screen, error, lang)),
    renderAcross(screen, across.findings, lang),
    renderSettings(screen, across.appliedSettings),
    renderTable(screen, outcome, lang),
    renderTally(screen, outcome, lang),
  );
}

/** Nothing for a server of which its line in the table says all. */
function renderVisit(screen: Screen, { server, result }: Visit, view: DiffView): string[] {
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
  { entries: [{ client, file, name }] }: Visit['server'],
  lang: Lang,
): string[] {
  if (client === undefined || !isPlain(name) || !isPlain(file)) return [];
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

function renderTable({ colors, strings }: Screen, { visits }: Outcome, lang: Lang): string[] {
  const own = STRINGS[lang].servers;
  const paints: Record<Standing, Paint> = {
    passed: colors.green,
    failed: colors.red,
    unchecked: colors.red,
    skipped: colors.yellow,
  };
  const rows = visits.map((visit) => {
    const { server, result, tokens } = visit;
    const settled = result?.ok ? result : undefined;
    const clients = new Set(server.entries.flatMap(({ client }) => client ?? []));
    return {
      standing: standingOf(visit),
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
export function tally({ visits, across, errors, counts }: Outcome, lang: Lang): string[] {
  const own = STRINGS[lang].servers;
  const standings = (Object.keys(counts) as Standing[]).filter((standing) => counts[standing] > 0);
  return [
    visits.length === 0
      ? own.none
      : own.tally(
          visits.length,
          standings.map((standing) => [counts[standing], own.standing[standing]]),
        ),
    across.isFailed && own.acrossFailed,
    errors.length > 0 && own.unreadable(errors.length),
    counts.skipped === visits.length && own.nothingChecked,
  ].filter((sentence) => sentence !== false);
}

export function renderTally(screen: Screen, outcome: Outcome, lang: Lang): string[] {
  const { visits, tokens, verdict } = outcome;
  const { colors, strings } = screen;
  const own = STRINGS[lang].servers;
  const paint = verdict === 'passed' ? colors.green : colors.red;
  return [
    ...(tokens > 0 ? paragraph(screen, own.cost(strings.tokens(tokens)), 0, colors.dim) : []),
    ...tally(outcome, lang).flatMap((sentence) => paragraph(screen, sentence, 0, paint)),
    ...renderUntrusted(screen, visits, lang),
  ];
}
