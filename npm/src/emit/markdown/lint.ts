import type { InputError } from '../../files/input.js';
import { COMPONENT_MAXIMA, type LintReport, type ToolScore } from '../../generated/core.js';
import { stack } from '../layout.js';
import { type Finding, groupByRule, tally } from '../lint/findings.js';
import { matrixTable } from '../lint/matrix.js';
import { allFindings, TABLE_ROWS } from '../lint/report.js';
import { COMPONENTS } from '../lint/scores.js';
import { placesOf } from '../messages.js';
import { location, type Screen } from '../screen.js';
import { settingsMarkdown } from './settings.js';
import { code, name, prose, remark, table } from './text.js';

const FINDINGS_PER_RULE = 3;

interface View {
  file: string;
  /** Without it, the length does not grow with the number of tools, and fits a comment. */
  verbose: boolean;
}

export function reportMarkdown(screen: Screen, report: LintReport, view: View): string[] {
  const { strings } = screen;
  const facts = [strings.tools(report.toolCount), strings.tokens(report.tokens)];
  return stack(
    [`## Forecall: ${code(view.file)}`],
    [`**${strings.average} ${report.scoreAvg.toFixed(1)}/100** · ${prose(facts.join(' · '))}`],
    ...report.failedGates.map(({ message }) => remark(strings.failed, message)),
    settingsMarkdown(screen, report.appliedSettings),
    ...report.notices.map(({ message }) => remark(strings.note, message)),
    scores(screen, report.tools, view.verbose ? report.toolCount : TABLE_ROWS),
    table(...matrixTable(screen, report.matrix)),
    findings(screen, allFindings(report), view),
    topFixes(screen, report),
    [`<sub>${strings.caveat}</sub>`],
  );
}

export function errorMarkdown(screen: Screen, error: InputError, file: string): string[] {
  return stack(
    [`## Forecall: ${code(location(file, error))}`],
    remark(screen.strings.error, error.message),
    placesOf(screen, error).map((place) => `- ${code(location(file, place))} ${prose(place.text)}`),
  );
}

function scores({ strings }: Screen, tools: ToolScore[], limit: number): string[] {
  if (tools.length === 0) return [];
  const ranked = tools.toSorted((a, b) => a.score - b.score);
  const heads = COMPONENTS.map((key) => `${strings.components[key]} /${COMPONENT_MAXIMA[key]}`);
  const row = ({ name: tool, score, components }: ToolScore) => [
    name(tool),
    `**${score}**`,
    ...COMPONENTS.map((key) => String(components[key])),
  ];
  const [next, best] = [ranked[limit], ranked.at(-1)];
  return stack(
    table([strings.tool, strings.score, ...heads], ranked.slice(0, limit).map(row)),
    next && best ? [strings.moreTools(ranked.length - limit, next.score, best.score)] : [],
  );
}

function findings(screen: Screen, all: Finding[], { verbose }: View): string[] {
  const { strings } = screen;
  if (all.length === 0) return [strings.noFindings];
  const item = ({ toolName, line, column, message, fingerprint }: Finding) => {
    const tool = toolName === undefined ? '' : `${name(toolName)} `;
    return `  - ${tool}(${line}:${column}) ${prose(message)}${fingerprintNote(fingerprint)}`;
  };
  const groups = groupByRule(all).flatMap((group) => {
    const shown = verbose ? group : group.slice(0, FINDINGS_PER_RULE);
    const rest = group.length - shown.length;
    return [
      `- **${group[0].severity}** ${code(group[0].code)}`,
      ...shown.map(item),
      ...(rest > 0 ? [`  - ${strings.andMore(rest)}`] : []),
    ];
  });
  return stack([`### ${strings.findings}: ${tally(screen, all)}`], groups);
}

/** What an entry in the settings needs, to ignore a security finding. */
export function fingerprintNote(fingerprint?: string): string {
  return fingerprint ? ` <sub>fingerprint ${code(fingerprint)}</sub>` : '';
}

function topFixes({ strings }: Screen, { topFixes: fixes }: LintReport): string[] {
  if (fixes.length === 0) return [];
  const items = fixes.map(
    ({ component, gain, message, tools }) =>
      `- **+${gain.toFixed(1)} ${strings.components[component]}** ${prose(message)} (${strings.startWith(tools.map((tool) => name(tool)))})`,
  );
  return stack([`### ${strings.fixFirst}: ${strings.fixFirstNote}`], items);
}
