import type { Change, Diff, Impact, Scores, WholeTool } from '../../generated/core.js';
import { labelled, type Paint, paragraph, type RenderContext } from '../context.js';
import type { ComparedLists } from '../emitter.js';
import { alignLeft, excerpt, indent, stack } from '../layout.js';
import { diffNotes } from '../summary.js';
import { ChangeLayout } from './change-layout.js';
import { renderSummary } from './diff-summary.js';
import { renderMessage, renderSettings } from './messages.js';

const IMPACT_WIDTH = 'compatible'.length + 2;
const MARGIN = 2;
const NAME_WIDTH = 64;
const MAX_GROUPS = 200;
/** Removed text cannot instruct a model, so only a few removals are shown. */
const MAX_REMOVALS = 8;

export function renderDiff(context: RenderContext, result: ComparedLists): string[] {
  const { report } = result;
  return stack(
    renderSummary(context, report, report.tokens),
    renderChanges(context, report),
    renderWholeTool(context, report.tool),
    [
      ...diffNotes(result).flatMap((note) => renderMessage(context, 'note', note)),
      ...renderSettings(context, report.appliedSettings),
      ...renderVerdict(context, report),
    ],
  );
}

function renderWholeTool(context: RenderContext, tool?: WholeTool): string[] {
  if (!tool) return [];
  const title = context.strings.diff.wholeTool(excerpt(tool.name, NAME_WIDTH));
  const lines = tool.outline.split('\n').flatMap((line) => paragraph(context, line, MARGIN));
  return [context.colors.bold(title), ...lines];
}

/** The changes, worst first, with a repeated one shown once. */
export function renderChanges(context: RenderContext, diff: Diff): string[] {
  const strings = context.strings.diff;
  const layout = new ChangeLayout({ ...context, width: context.width - MARGIN });
  const groups = diff.groups.map((group) => group.flatMap((index) => diff.changes[index] ?? []));
  const [, removals] = layout.limit(groups.filter(onlyRemovesText), MAX_REMOVALS);
  const skipped = new Set(removals);
  const [shown, left] = layout.limit(
    groups.filter((group) => !skipped.has(group)),
    MAX_GROUPS,
  );

  // Groups with the same reason share a heading.
  const sections = new Map<string, string[]>();
  for (const group of shown) {
    const [first] = group;
    if (!first) continue;
    const key = first.impact + first.reason;
    const lines = sections.get(key) ?? heading(context, first);
    for (const line of indent(layout.group(first, group), MARGIN)) lines.push(line);
    sections.set(key, lines);
  }
  return stack(
    ...sections.values(),
    removals.length > 0 ? paragraph(context, strings.moreCuts(removals.flat().length)) : [],
    left.length > 0 ? paragraph(context, strings.moreChanges(left.flat().length)) : [],
    layout.isCut ? paragraph(context, strings.seeAll, 0, context.colors.dim) : [],
  );
}

function onlyRemovesText([first]: Change[]): boolean {
  return (
    first?.impact === 'wording' && !first.cut && first.words.every(({ mark }) => mark !== 'added')
  );
}

function heading(context: RenderContext, { impact, reason }: Change): string[] {
  const label = impactPaint(context, impact)(alignLeft(impact, IMPACT_WIDTH));
  return labelled(context, label, IMPACT_WIDTH, reason);
}

/** One line, however narrow the terminal, so that it can be found in a log. */
export function renderVerdict(
  context: RenderContext,
  {
    impact,
    changes,
    score,
    unpinnedFields = [],
  }: Diff & { score: Scores; unpinnedFields?: string[] },
): string[] {
  const strings = context.strings.diff;
  const tally = new Map<Impact, number>();
  for (const change of changes) tally.set(change.impact, (tally.get(change.impact) ?? 0) + 1);
  const verdict =
    impact === 'none'
      ? [unpinnedFields.length > 0 ? strings.partlyCompared : strings.unchanged]
      : [
          strings.verdict(impactPaint(context, impact)(impact)),
          strings.tally(changes.length, [...tally]),
        ];
  const scores = strings.score(score.before.toFixed(1), score.after.toFixed(1));
  return [[...verdict, scores].join(context.lang === 'ja' ? '' : ' ')];
}

function impactPaint({ colors }: RenderContext, impact: Impact): Paint {
  const { red, magenta, yellow, blue, green, bold } = colors;
  const paints = {
    hostile: red,
    annotation: magenta,
    breaking: red,
    unknown: yellow,
    wording: blue,
    compatible: green,
    none: green,
  };
  return (text) => bold(paints[impact](text));
}
