import type { Change, Span } from '../../generated/core.js';
import type { Strings } from '../../locales/index.js';
import { excerpt, indent, widthOf } from '../layout.js';
import { paragraph, type Screen } from '../screen.js';
import { renderWords } from './words.js';

const COLOUR = /\p{Cc}\[\d+m/gu;
const MARGIN = 2;
const NAME_WIDTH = 64;
const POINTER_WIDTH = 200;

/** How much is shown without `verbose`. What is gone matters less than what the model now reads. */
const MAX_NAMES = 4;
const MAX_POINTERS = 2;
const MAX_LINES: Record<Span['mark'], number> = { kept: 12, added: 6, removed: 1 };

const distinct = <Item>(items: Item[]) => [...new Set(items)];

/** Lays out groups of changes, and remembers whether it left anything out. */
export class Page {
  isCut = false;

  constructor(
    private readonly screen: Screen,
    private readonly strings: Strings['diff'],
    private readonly verbose: boolean,
  ) {}

  /** What is shown, and what is left. One item takes no more room than the mention of it. */
  limit<Item>(items: Item[], most: number): [Item[], Item[]] {
    if (this.verbose || items.length <= most + 1) return [items, []];
    this.isCut = true;
    return [items.slice(0, most), items.slice(most)];
  }

  /** One edit, and every place where it was made. A short one takes a single line. */
  group(first: Change, changes: Change[]): string[] {
    const { screen, strings } = this;
    const names = distinct(changes.map(({ tool }) => tool)).map((tool) => this.name(tool));
    const pointers = distinct(changes.map(({ pointer }) => pointer)).map((pointer) =>
      excerpt(pointer, POINTER_WIDTH),
    );
    // Whole tools that went have nothing to show but their names.
    if (first.pointer === '' && first.words.length === 0) {
      return paragraph(screen, names.join(', '), 0, screen.colors.bold);
    }
    const who = screen.colors.bold(names.length > 1 ? strings.tools(names.length) : names.join(''));
    const where = pointers.length > 1 ? strings.places(changes.length) : pointers.join('');
    const words = this.words(changes);
    const oneLine = [who, where, ...words].filter(Boolean).join('  ');
    const fits = words.length <= 2 && widthOf(oneLine.replace(COLOUR, '')) <= screen.width;
    const details = [
      ...(fits ? [] : words),
      ...(names.length > 1 ? this.names(names) : []),
      ...(pointers.length > 1 ? this.pointers(pointers) : []),
    ];
    return [fits ? oneLine : `${who}  ${where}`.trimEnd(), ...indent(details, MARGIN)];
  }

  private name(tool: string | null): string {
    if (tool === null) return this.strings.server;
    return excerpt(tool, NAME_WIDTH) || this.strings.unnamed;
  }

  private names(names: string[]): string[] {
    const [shown, left] = this.limit(names, MAX_NAMES);
    const more = left.length > 0 ? ` ${this.screen.strings.andMore(left.length)}` : '';
    const screen = { ...this.screen, width: this.screen.width - MARGIN };
    return paragraph(screen, shown.join(', ') + more, 0, screen.colors.dim);
  }

  private pointers(pointers: string[]): string[] {
    const [shown, left] = this.limit(pointers, MAX_POINTERS);
    const more = left.length > 0 ? [this.screen.strings.andMore(left.length)] : [];
    return [...shown, ...more].map((line) => this.screen.colors.dim(line));
  }

  /** The same edit may stand in different surroundings. */
  private words(changes: Change[]): string[] {
    const variants = new Map(changes.map(({ words }) => [JSON.stringify(words), words]));
    const [shown, left] = this.limit([...variants.values()], 1);
    const lines = shown.flatMap((spans) => this.passages(spans));
    if (left.length === 0) return lines;
    return [...lines, this.screen.colors.dim(this.strings.moreAlike(left.length))];
  }

  private passages(spans: Span[]): string[] {
    return renderWords(this.screen, spans, this.screen.width - MARGIN).flatMap(
      ({ mark, lines }) => {
        const [shown, left] = this.limit(lines, MAX_LINES[mark]);
        if (left.length === 0) return shown;
        return [...shown, this.screen.colors.dim(this.strings.moreLines(left.length))];
      },
    );
  }
}
