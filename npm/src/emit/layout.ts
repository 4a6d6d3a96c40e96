// Measures text in terminal cells. All but `excerpt` take escaped text; colour comes afterwards.
import { eastAsianWidth } from 'get-east-asian-width';
import { escapeText } from '../text/escape.js';
import { escapeWorkflowCommands } from '../text/workflow-commands.js';

const ASCII = /^[ -~]*$/;
const COMBINING = /[\p{Mn}\p{Me}]/u;
const MAX_UNITS_PER_CELL = 4;

/** Chinese and Japanese have no spaces: a line may end after any character, but for punctuation. */
const CJK = '[\\u3000-\\u30ff\\u3400-\\u9fff\\uff00-\\uff60]';
const CLOSING = '[ 、。，．：；！？）」』】ーっゃゅょッャュョ]';
const OPENING = '[（「『【]';
const BREAK = new RegExp(`(?<= )(?! )|(?:(?<=${CJK})|(?=${CJK}))(?<!${OPENING})(?!${CLOSING})`);

export function widthOf(text: string): number {
  if (ASCII.test(text)) return text.length;
  let width = 0;
  for (const char of text) {
    if (!COMBINING.test(char)) width += eastAsianWidth(char.codePointAt(0) ?? 0);
  }
  return width;
}

export function widest(texts: string[]): number {
  return texts.reduce((width, text) => Math.max(width, widthOf(text)), 0);
}

const padding = (text: string, width: number) => ' '.repeat(Math.max(0, width - widthOf(text)));
export const alignLeft = (text: string, width: number) => text + padding(text, width);
export const alignRight = (text: string, width: number) => padding(text, width) + text;

/** Drops the middle, since the names of one server tend to differ at either end. */
export function shorten(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  const chars = [...text];
  const head = take(chars, Math.floor(width / 2)).join('');
  const tail = take(chars.reverse(), width - widthOf(head) - 1).reverse();
  return `${head}…${tail.join('')}`;
}

/** Escapes and shortens. It reads only the ends, as a name of megabytes may head every finding. */
export function excerpt(text: string, width: number): string {
  const endLength = width * MAX_UNITS_PER_CELL;
  const ends =
    text.length > 2 * endLength ? `${text.slice(0, endLength)}…${text.slice(-endLength)}` : text;
  return shorten(escapeText(ends), width);
}

function take(chars: string[], width: number): string[] {
  let used = 0;
  const end = chars.findIndex((char) => {
    used += widthOf(char);
    return used > width;
  });
  return end < 0 ? chars : chars.slice(0, end);
}

/** A word that is wider than the line stays whole, so that a path can be clicked or copied. */
export function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  let line = '';
  for (const word of text.split(BREAK)) {
    if (line && widthOf(line + word.trimEnd()) > width) {
      lines.push(line.trimEnd());
      line = '';
    }
    line += word;
  }
  // A break can put `::` at the start of a line.
  return [...lines, line.trimEnd()].map(escapeWorkflowCommands);
}

export function indent(lines: string[], by: number): string[] {
  return lines.map((line) => line && ' '.repeat(by) + line);
}

/** Joins blocks of lines with a blank line between them, leaving out the empty ones. */
export function stack(...blocks: string[][]): string[] {
  return blocks
    .filter((block) => block.length > 0)
    .flatMap((block, index) => (index > 0 ? ['', ...block] : block));
}
