import type { Change, Diff, Impact, Lang, Scores, Span } from '../../generated/core.js';
import { escapeText } from '../escape.js';
import { alignLeft, indent, shorten, stack, widthOf } from '../layout.js';
import { type Paint, paragraph, type Screen } from '../screen.js';
import { DIFF_STRINGS, type DiffStrings } from './strings.js';
import { renderWords } from './words.js';

const IMPACT_WIDTH = 'compatible'.length;
const MARGIN = 2;
const NAME_WIDTH = 64;
const POINTER_WIDTH = 200;

/** How much is shown without `verbose`. What is gone matters less than what the model now reads. */
const MOST_GROUPS = 100;
const MOST_NAMES = 6;
const MOST_POINTERS = 3;
const MOST_LINES: Record<Span['mark'], number> = { kept: 12, added: 8, removed: 3 };

export interface DiffView {
  lang: Lang;
  /** Cuts nothing short. A person who is about to approve must see all of it. */
  verbose: boolean;
}

/** The changes, worst first, with a repeated one shown once. */
export function renderChanges(screen: Screen, diff: Diff, view: DiffView): string[] {
  const page = new Page(screen, view);
  const groups = diff.groups.map((group) => group.flatMap((index) => diff.changes[index] ?? []));
  const [shown, left] = page.limit(groups, MOST_GROUPS);
  const blocks = shown.map((group) => page.group(group));
  const { dim } = screen.colors;
  return stack(
    blocks.flatMap((block, index) => (index > 0 ? ['', ...block] : block)),
    left.length > 0 ? paragraph(screen, page.strings.moreChanges(left.flat().length)) : [],
    page.isCut ? paragraph(screen, page.strings.seeAll, 0, dim) : [],
  );
}

/** One line, however narrow the screen, so that it can be found in a log. */
export function renderVerdict(
  screen: Screen,
  { impact, changes, score }: Diff & { score: Scores },
  lang: Lang,
): string[] {
  const strings = DIFF_STRINGS[lang];
  const tally = new Map<Impact, number>();
  for (const change of changes) tally.set(change.impact, (tally.get(change.impact) ?? 0) + 1);
  const verdict =
    impact === 'none'
      ? [strings.unchanged]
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

/** Lays out groups, and remembers whether it left anything out. */
class Page {
  readonly strings: DiffStrings;
  isCut = false;

  constructor(
    private readonly screen: Screen,
    private readonly view: DiffView,
  ) {
    this.strings = DIFF_STRINGS[view.lang];
  }

  /** What is shown, and what is left. One item takes no more room than the mention of it. */
  limit<Item>(items: Item[], most: number): [Item[], Item[]] {
    if (this.view.verbose || items.length <= most + 1) return [items, []];
    this.isCut = true;
    return [items.slice(0, most), items.slice(most)];
  }

  group(changes: Change[]): string[] {
    const [first] = changes;
    if (!first) return [];
    const { screen, strings } = this;
    const names = [...new Set(changes.map(({ tool }) => tool))].map((tool) => this.name(tool));
    const pointers = [...new Set(changes.map(({ pointer }) => pointer))].map((pointer) =>
      shorten(escapeText(pointer), POINTER_WIDTH),
    );
    const who = names.length > 1 ? strings.tools(names.length) : names.join('');
    const where = pointers.length > 1 ? strings.places(changes.length) : pointers.join('');
    const impact = impactPaint(screen, first.impact)(alignLeft(first.impact, IMPACT_WIDTH));
    const fits = IMPACT_WIDTH + widthOf(`  ${who}  ${where}`) <= screen.width;
    const heading = `${impact}  ${screen.colors.bold(who)}`;
    return [
      ...(fits ? [`${heading}  ${where}`.trimEnd()] : [heading, ...indent([where], MARGIN)]),
      ...(names.length > 1 ? this.names(names) : []),
      ...(pointers.length > 1 ? this.pointers(pointers) : []),
      ...paragraph(screen, first.reason, MARGIN, screen.colors.dim),
      ...indent(this.words(first.words), MARGIN),
    ];
  }

  private name(tool: string | null): string {
    if (tool === null) return this.strings.instructions;
    return shorten(escapeText(tool), NAME_WIDTH) || this.strings.unnamed;
  }

  private names(names: string[]): string[] {
    const [shown, left] = this.limit(names, MOST_NAMES);
    const more = left.length > 0 ? ` ${this.screen.strings.andMore(left.length)}` : '';
    return paragraph(this.screen, shown.join(', ') + more, MARGIN);
  }

  private pointers(pointers: string[]): string[] {
    const [shown, left] = this.limit(pointers, MOST_POINTERS);
    const more = left.length > 0 ? [this.screen.strings.andMore(left.length)] : [];
    return indent([...shown, ...more], MARGIN);
  }

  private words(spans: Span[]): string[] {
    return renderWords(this.screen, spans, this.screen.width - MARGIN).flatMap(
      ({ mark, lines }) => {
        const [shown, left] = this.limit(lines, MOST_LINES[mark]);
        if (left.length === 0) return shown;
        return [...shown, this.screen.colors.dim(this.strings.moreLines(left.length))];
      },
    );
  }
}
