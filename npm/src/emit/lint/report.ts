import type { LintReport, ToolScore } from '../../generated/core.js';
import { alignLeft, alignRight, excerpt, stack, widest, widthOf } from '../layout.js';
import { bar, labelled, location, paragraph, type Screen, scorePaint } from '../screen.js';
import { renderSettings } from '../settings.js';
import {
  type Finding,
  findingList,
  needsVerbose,
  securityList,
  splitOffSecurity,
} from './findings.js';
import { renderMatrix } from './matrix.js';
import { componentBars, scoreTable } from './scores.js';

export const TABLE_ROWS = 15;
const HEADLINE_BAR_WIDTH = 20;
const MAX_NAME_WIDTH = 48;

/** The whole server. Unless it is verbose, its length does not grow with the number of tools. */
export function renderReport(
  screen: Screen,
  report: LintReport,
  view: { file: string; verbose: boolean },
): string[] {
  const { strings } = screen;
  const { tools, toolCount } = report;
  const [security, others] = splitOffSecurity(allFindings(report));
  const hidesSome = !view.verbose && (toolCount > TABLE_ROWS || needsVerbose(security, others));
  return stack(
    [
      headline(screen, strings.average, report.scoreAvg, report.scoreAvg.toFixed(1)),
      ...facts(screen, [view.file, strings.tools(toolCount), strings.tokens(report.tokens)]),
      ...renderSettings(screen, report.appliedSettings),
    ],
    securityList(screen, security, view),
    toolCount > 0 ? scoreTable(screen, tools, view.verbose ? toolCount : TABLE_ROWS) : [],
    renderMatrix(screen, report.matrix),
    others.length > 0 || security.length === 0 ? findingList(screen, others, view) : [],
    topFixes(screen, report),
    footer(screen, hidesSome ? strings.seeAll : strings.seeRule),
  );
}

/** Everything about the given tools, with the server's findings that name them. */
export function renderTools(
  screen: Screen,
  { tools, serverIssues, appliedSettings }: LintReport,
  file: string,
): string[] {
  const { strings } = screen;
  const details = tools.flatMap((tool) => {
    const { name, score, paramCount, tokens } = tool;
    const shared = serverIssues.filter(({ tools }) => Array.isArray(tools) && tools.includes(name));
    const [security, others] = splitOffSecurity([...shared, ...tool.issues]);
    const view = { file, verbose: true };
    return [
      [
        headline(screen, excerpt(name, screen.width - 12), score, String(score)),
        ...facts(screen, [
          location(file, tool),
          strings.params(paramCount),
          strings.tokens(tokens),
        ]),
      ],
      securityList(screen, security, view),
      componentBars(screen, tool),
      others.length > 0 || security.length === 0 ? findingList(screen, others, view) : [],
    ];
  });
  return stack(
    ...details,
    renderSettings(screen, appliedSettings),
    footer(screen, strings.seeRule),
  );
}

export function allFindings({ serverIssues, tools }: LintReport): Finding[] {
  return [...serverIssues, ...tools.flatMap(findingsOf)];
}

function findingsOf({ name, issues }: ToolScore): Finding[] {
  return issues.map((issue) => ({ ...issue, toolName: name }));
}

function headline(screen: Screen, label: string, score: number, figure: string): string {
  const { bold, dim } = screen.colors;
  const text = `${bold(label)}  ${bold(scorePaint(screen, score / 100)(figure))}${dim('/100')}`;
  const room = screen.width - widthOf(`${label}  ${figure}/100  `);
  return room < HEADLINE_BAR_WIDTH
    ? text
    : `${text}  ${bar(screen, score / 100, HEADLINE_BAR_WIDTH)}`;
}

function facts(screen: Screen, items: string[]): string[] {
  return paragraph(screen, items.join(' · '), 0, screen.colors.dim);
}

function topFixes(screen: Screen, { topFixes: fixes }: LintReport): string[] {
  if (fixes.length === 0) return [];
  const { colors, strings } = screen;
  const labelWidth = widest(fixes.map(({ component }) => strings.components[component]));
  const margin = labelWidth + 10;
  const entries = fixes.flatMap(({ component, gain, message, tools }) => {
    const points = colors.green(alignRight(`+${gain.toFixed(1)}`, 7));
    const label = colors.bold(alignLeft(strings.components[component], labelWidth));
    const nameWidth = Math.min(MAX_NAME_WIDTH, screen.width - margin - 1);
    const names = tools.map((name) => excerpt(name, nameWidth));
    return [
      ...labelled(screen, `${points} ${label}  `, margin, message),
      ...paragraph(screen, strings.startWith(names), margin, colors.dim),
    ];
  });
  const title = labelled(
    screen,
    `${colors.bold(strings.fixFirst)}  `,
    widthOf(strings.fixFirst) + 2,
    strings.fixFirstNote,
  );
  return [...title, ...entries];
}

function footer(screen: Screen, hint: string): string[] {
  return [screen.strings.caveat, hint].flatMap((text) =>
    paragraph(screen, text, 0, screen.colors.dim),
  );
}
