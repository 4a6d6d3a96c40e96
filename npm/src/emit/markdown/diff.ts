import type { Change, Diff, DiffReport, Lang } from '../../generated/core.js';
import { STRINGS } from '../../locales/index.js';
import { type DiffView, renderVerdict } from '../diff/changes.js';
import { renderWords } from '../diff/words.js';
import { stack } from '../layout.js';
import type { Screen } from '../screen.js';
import { settingsMarkdown } from './settings.js';
import { code, codeBlock, name, prose, remark } from './text.js';

/** How much is shown without `verbose`, which keeps the text short enough for a comment. */
const MAX_GROUPS = 25;
const MAX_PLACES = 3;
const MAX_LINES = 6;
const POINTER_WIDTH = 120;
const EDIT_WIDTH = 100;

export function diffMarkdown(
  screen: Screen,
  report: DiffReport,
  view: DiffView & { files: string[]; notes: string[] },
): string[] {
  return stack(
    [`## Forecall: ${view.files.map(code).join(' → ')}`],
    verdictMarkdown(screen, report, view.lang),
    settingsMarkdown(screen, report.appliedSettings),
    ...view.notes.map((note) => remark(screen.strings.note, note)),
    changesMarkdown(screen, report, view),
  );
}

export function verdictMarkdown(
  screen: Screen,
  diff: Parameters<typeof renderVerdict>[1],
  lang: Lang,
): string[] {
  return renderVerdict(screen, diff, lang).map((line) => `**${line}**`);
}

/** The changes, worst first, with a repeated one shown once. */
export function changesMarkdown(screen: Screen, diff: Diff, { lang, verbose }: DiffView): string[] {
  const strings = STRINGS[lang].diff;
  let isCut = false;
  const limit = <Item>(items: Item[], most: number, more: (rest: Item[]) => string) => {
    if (verbose || items.length <= most) return { shown: items, more: [] };
    isCut = true;
    return { shown: items.slice(0, most), more: [more(items.slice(most))] };
  };
  const place = ({ tool, pointer }: Change) =>
    tool === null
      ? strings.server
      : `${name(tool)} ${pointer && name(pointer, POINTER_WIDTH)}`.trim();

  const section = (changes: Change[]) => {
    const [first] = changes;
    if (!first) return [];
    const places = limit(changes, MAX_PLACES, (rest) => screen.strings.andMore(rest.length));
    const edit = renderWords(screen, first.words, EDIT_WIDTH).flatMap(({ lines }) => {
      const { shown, more } = limit(lines, MAX_LINES, (rest) => strings.moreLines(rest.length));
      return [...shown, ...more];
    });
    return stack(
      [`**${first.impact}** ${prose(first.reason)}`],
      [...places.shown.map(place), ...places.more].map((item) => `- ${item}`),
      codeBlock('diff', edit),
    );
  };

  const all = diff.groups.map((group) => group.flatMap((index) => diff.changes[index] ?? []));
  const groups = limit(all, MAX_GROUPS, (rest) => strings.moreChanges(rest.flat().length));
  const sections = groups.shown.flatMap((group) => ['', ...section(group)]).slice(1);
  return stack(sections, groups.more, isCut ? [strings.seeAll] : []);
}
