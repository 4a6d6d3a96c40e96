import type { Change, Diff, Impact, Lang, Scores } from '../../generated/core.js';
import { STRINGS } from '../../locales/index.js';
import { alignLeft, indent, stack } from '../layout.js';
import { labelled, type Paint, paragraph, type Screen } from '../screen.js';
import { Page } from './page.js';

const IMPACT_WIDTH = 'compatible'.length + 2;
const MARGIN = 2;
const MAX_GROUPS = 200;
/** Text that is gone cannot instruct a model, so a few samples stand for a purge. */
const MAX_CUTS = 8;

export interface DiffView {
  lang: Lang;
  /** Cuts nothing short. A person who is about to approve must see all of it. */
  verbose: boolean;
}

/** The changes, worst first, with a repeated one shown once. */
export function renderChanges(screen: Screen, diff: Diff, view: DiffView): string[] {
  const strings = STRINGS[view.lang].diff;
  const page = new Page({ ...screen, width: screen.width - MARGIN }, strings, view.verbose);
  const groups = diff.groups.map((group) => group.flatMap((index) => diff.changes[index] ?? []));
  const [, cuts] = page.limit(groups.filter(onlyRemovesText), MAX_CUTS);
  const skipped = new Set(cuts);
  const [shown, left] = page.limit(
    groups.filter((group) => !skipped.has(group)),
    MAX_GROUPS,
  );

  // Groups that have one reason stand under one heading.
  const sections = new Map<string, string[]>();
  for (const group of shown) {
    const [first] = group;
    if (!first) continue;
    const key = first.impact + first.reason;
    const lines = sections.get(key) ?? heading(screen, first);
    for (const line of indent(page.group(first, group), MARGIN)) lines.push(line);
    sections.set(key, lines);
  }
  return stack(
    ...sections.values(),
    cuts.length > 0 ? paragraph(screen, strings.moreCuts(cuts.flat().length)) : [],
    left.length > 0 ? paragraph(screen, strings.moreChanges(left.flat().length)) : [],
    page.isCut ? paragraph(screen, strings.seeAll, 0, screen.colors.dim) : [],
  );
}

function onlyRemovesText([first]: Change[]): boolean {
  return (
    first?.impact === 'wording' && !first.cut && first.words.every(({ mark }) => mark !== 'added')
  );
}

function heading(screen: Screen, { impact, reason }: Change): string[] {
  const label = impactPaint(screen, impact)(alignLeft(impact, IMPACT_WIDTH));
  return labelled(screen, label, IMPACT_WIDTH, reason);
}

/** One line, however narrow the screen, so that it can be found in a log. */
export function renderVerdict(
  screen: Screen,
  {
    impact,
    changes,
    score,
    unpinnedFields = [],
  }: Diff & { score: Scores; unpinnedFields?: string[] },
  lang: Lang,
): string[] {
  const strings = STRINGS[lang].diff;
  const tally = new Map<Impact, number>();
  for (const change of changes) tally.set(change.impact, (tally.get(change.impact) ?? 0) + 1);
  const verdict =
    impact === 'none'
      ? [unpinnedFields.length > 0 ? strings.partlyCompared : strings.unchanged]
      : [
          strings.verdict(impactPaint(screen, impact)(impact)),
          strings.tally(changes.length, [...tally]),
        ];
  const scores = strings.score(score.before.toFixed(1), score.after.toFixed(1));
  return [[...verdict, scores].join(lang === 'ja' ? '' : ' ')];
}

function impactPaint({ colors }: Screen, impact: Impact): Paint {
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
