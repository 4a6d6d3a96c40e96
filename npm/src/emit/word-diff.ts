// Shows a word-level diff in git's notation, [-removed-]{+added+}, which needs no colour.
import type { Change, ChangedSentence, Span } from '../generated/core.js';
import { escapeText } from '../text/escape.js';
import type { Paint, RenderContext } from './context.js';
import { groupBy } from './group.js';
import { excerpt, wrap } from './layout.js';

/** Characters of unchanged text on each side of an edit. */
const CONTEXT = 40;
const GUTTER_WIDTH = 2;
/** Enough of a moved or repeated sentence to recognise it. */
const KNOWN_WIDTH = 28;

const MARKERS = { kept: ['', ''], removed: ['[-', '-]'], added: ['{+', '+}'] } as const;
/** The middle of a marker. A server could write one to make added text look removed. */
const FORGED_MARKER = /(?<=\[)(?=-)|(?<=-)(?=\])|(?<=\{)(?=\+)|(?<=\+)(?=\})/g;
const MARKED = /(\[-.*?-\]|\{\+.*?\+\})/s;

/** Lines of one kind, which may be cut short together. */
export interface Passage {
  mark: Span['mark'];
  lines: string[];
}

/** Sentence by sentence if some are moved or repeated, and otherwise word by word. */
export function renderEdit(
  context: RenderContext,
  { words, sentences }: Change,
  width: number,
): Passage[] {
  if (!sentences) return renderWords(context, words, width);
  const strings = context.strings.diff;
  return runsOf(sentences).flatMap((run) => {
    const [{ mark, text }] = run;
    if (mark === 'added' || mark === 'removed') {
      return renderWords(context, [{ mark, text: run.map(({ text }) => text).join('\n') }], width);
    }
    const more = run.length > 1 ? ` ${strings.moreSentences(run.length - 1)}` : '';
    const line = `= ${strings.sentenceMarks[mark]}: ${excerpt(text, KNOWN_WIDTH)}${more}`;
    return { mark: 'kept', lines: [context.colors.dim(line)] };
  });
}

/**
 * One of each way that a group's edit reads in its place. A change that only repeats sentences says
 * nothing more than the first.
 */
export function distinctEdits(group: Change[]): Change[] {
  const telling = group.filter(
    ({ sentences }, index) => index === 0 || !sentences?.every(({ mark }) => mark === 'repeated'),
  );
  return groupBy(telling, ({ words }) => JSON.stringify(words)).map(([first]) => first);
}

type Run = [ChangedSentence, ...ChangedSentence[]];

function runsOf(sentences: ChangedSentence[]): Run[] {
  const runs: Run[] = [];
  for (const sentence of sentences) {
    const last = runs.at(-1);
    if (last?.[0].mark === sentence.mark) last.push(sentence);
    else runs.push([sentence]);
  }
  return runs;
}

export function renderWords(context: RenderContext, spans: Span[], width: number): Passage[] {
  const { dim, green, red } = context.colors;
  const fit = (text: string) => toLines(text, width - GUTTER_WIDTH);
  if (spans.every(({ mark }) => mark !== 'kept')) {
    return spans.map((span) => {
      const [paint, sign] = span.mark === 'added' ? [green, '+'] : [red, '-'];
      return { mark: span.mark, lines: fit(visible(span)).map((line) => paint(`${sign} ${line}`)) };
    });
  }

  const marked = spans.map((span, index) => {
    const ends = { isFirst: index === 0, isLast: index === spans.length - 1 };
    const text = visible(
      span.mark === 'kept' ? { ...span, text: nearEdits(span.text, ends) } : span,
    );
    return MARKERS[span.mark].join(text.replace(FORGED_MARKER, '\\'));
  });
  const painted = fit(marked.join(''))
    .join('\n')
    .split(MARKED)
    .map((part, index) => (index % 2 === 0 ? part : eachLine(part, part[0] === '[' ? red : green)));
  const lines = painted.join('').split('\n');
  return [{ mark: 'kept', lines: lines.map((line) => `${dim('~')} ${line}`) }];
}

/** Escaped, but for line breaks. An edit of nothing but white space is spelt out. */
function visible({ mark, text }: Span): string {
  if (mark !== 'kept' && text.trim() === '') {
    return escapeText(text)
      .replace(/[^\S ]/g, (space) => `\\u{${space.charCodeAt(0).toString(16)}}`)
      .replaceAll(' ', '␣');
  }
  // Padding must not push what follows it out of sight.
  const dense = text.replace(/\n[\n ]*\n/g, '\n').replace(/ {9,}/g, (run) => ` ␣×${run.length} `);
  return dense.split('\n').map(escapeText).join('\n');
}

/** Unchanged text, without what is far from an edit. */
function nearEdits(text: string, { isFirst, isLast }: { isFirst: boolean; isLast: boolean }) {
  if (text.length <= CONTEXT * (isFirst || isLast ? 1.5 : 2.5)) return text;
  // Whole words where there are any, and never half of a surrogate pair.
  const head = text.slice(0, CONTEXT).replace(/\s+\S{0,15}$|\p{Cs}$/u, '');
  const tail = text.slice(-CONTEXT).replace(/^\S{0,15}\s+|^\p{Cs}/u, '');
  return [isFirst ? '' : `${head} `, isLast ? '' : ` ${tail}`].join('…');
}

/** JSON has few spaces, so a word that is wider than the line is broken after its commas. */
function toLines(text: string, width: number): string[] {
  const pieces = new RegExp(
    `.{1,${width}}$|.{1,${width - 1}},|.{${width}}(?:(?<=[-[{+])[-\\]+}])?`,
    'gu',
  );
  return text
    .split('\n')
    .flatMap((line) => wrap(line, width))
    .flatMap((line) => line.match(pieces) ?? []);
}

function eachLine(text: string, paint: Paint): string {
  return text.split('\n').map(paint).join('\n');
}
