import { COMPONENT_MAXIMA, type ToolComponents, type ToolScore } from '../../generated/core.js';
import { escapeText } from '../../text/escape.js';
import { bar, paragraph, type RenderContext, scorePaint } from '../context.js';
import { alignLeft, alignRight, indent, shorten, widest, widthOf } from '../layout.js';

export const COMPONENTS = Object.keys(COMPONENT_MAXIMA) as (keyof ToolComponents)[];
const MARGIN = 2;
/** Names are shortened to this before the components' columns are given up. */
const MIN_NAME_WIDTH = 20;

/** The worst `limit` tools, worst first, and a line that sums up the rest. */
export function scoreTable(context: RenderContext, tools: ToolScore[], limit: number): string[] {
  const { colors, strings } = context;
  const ranked = tools.toSorted((a, b) => a.score - b.score);
  const shown = ranked.slice(0, limit);
  const names = [strings.tool, ...shown.map((tool) => escapeText(tool.name))];
  const { nameWidth, barWidth, columns } = fitColumns(context, widest(names));

  const row = (name: string, score: string, cells: string[]) =>
    `${alignLeft(shorten(name, nameWidth), nameWidth)}  ${score}${cells.join('')}`.trimEnd();
  const heading = (name: string, score: string, label: (key: keyof ToolComponents) => string) =>
    colors.dim(
      row(
        name,
        alignLeft(score, barWidth + 4),
        columns.map(({ key, width }) => alignRight(label(key), width)),
      ),
    );
  const toolRow = ({ name, score, components }: ToolScore) =>
    row(
      escapeText(name),
      `${colors.bold(alignRight(String(score), 3))} ${bar(context, score / 100, barWidth)}`,
      columns.map(({ key, width }) => {
        const paint = scorePaint(context, components[key] / COMPONENT_MAXIMA[key]);
        return paint(alignRight(String(components[key]), width));
      }),
    );

  const lines = [
    heading(strings.tool, strings.score, (key) => strings.components[key]),
    ...(columns.length > 0 ? [heading('', '', (key) => `/${COMPONENT_MAXIMA[key]}`)] : []),
    ...shown.map(toolRow),
  ];
  return [...indent(lines, MARGIN), ...summaryOfRest(context, ranked.slice(limit))];
}

function summaryOfRest(context: RenderContext, rest: ToolScore[]): string[] {
  const [lowest, highest] = [rest[0], rest.at(-1)];
  if (!lowest || !highest) return [];
  const summary = context.strings.moreTools(rest.length, lowest.score, highest.score);
  return paragraph(context, summary, MARGIN, context.colors.dim);
}

/** As the terminal narrows, the bar shrinks, then the names, and last the components go. */
function fitColumns(context: RenderContext, longestName: number) {
  const layout = (barWidth: number, keys: typeof COMPONENTS) => {
    const columns = keys.map((key) => ({
      key,
      width: widthOf(context.strings.components[key]) + 1,
    }));
    const taken = columns.reduce((sum, { width }) => sum + width, MARGIN + barWidth + 6);
    return { barWidth, columns, nameWidth: Math.min(longestName, context.width - taken) };
  };
  const full = layout(10, COMPONENTS);
  if (full.nameWidth === longestName) return full;
  const tight = layout(5, COMPONENTS);
  return tight.nameWidth >= Math.min(longestName, MIN_NAME_WIDTH) ? tight : layout(10, []);
}

/** One tool's components, each with a bar of one cell per point where there is room. */
export function componentBars(context: RenderContext, { components }: ToolScore): string[] {
  const labelWidth = widest(Object.values(context.strings.components));
  const lines = COMPONENTS.map((key) => {
    const [points, maximum] = [components[key], COMPONENT_MAXIMA[key]];
    const label = alignLeft(context.strings.components[key], labelWidth);
    const figure = `${alignRight(String(points), 2)}${context.colors.dim(`/${maximum}`)}`;
    const barWidth = Math.min(maximum, context.width - labelWidth - MARGIN - 9);
    return `${label}  ${figure}  ${bar(context, points / maximum, barWidth)}`;
  });
  return indent(lines, MARGIN);
}
