// A server's text must stay text on GitHub, which makes links and mentions even of escaped text.
// Only a code span stops that.
import type { AppliedSettings } from '../../generated/core.js';
import { escapeText } from '../../text/escape.js';
import type { RenderContext } from '../context.js';
import { excerpt } from '../layout.js';

const MAX_NAME_WIDTH = 64;
const MARKUP = /[\\`*_[\]<>&|~$]/g;
/** What GitHub turns into a link or a picture: an address, a mention, a reference to an issue, or an emoji's name. */
const AUTOLINK = /[@#]|:\S|www\.|\bGH-\d/i;
/** A span in backticks, a word, or any other character. */
const PIECE = /`[^`]+`|[!-_a-~]+|./gsu;

export function code(text: string): string {
  const shown = escapeText(text) || ' ';
  const longestRun = longestBacktickRun(shown);
  const [fence, pad] = ['`'.repeat(longestRun + 1), longestRun > 0 ? ' ' : ''];
  return fence + pad + shown + pad + fence;
}

/** The lines must be escaped already. No lines give no block. */
export function codeBlock(language: string, lines: string[]): string[] {
  const fence = '`'.repeat(Math.max(3, longestBacktickRun(lines.join('\n')) + 1));
  return lines.length > 0 ? [fence + language, ...lines, fence] : [];
}

function longestBacktickRun(text: string): number {
  return text.match(/`+/g)?.reduce((max, run) => Math.max(max, run.length), 0) ?? 0;
}

/** A name or a path. It can stand in a table, where parsers disagree on how to escape a bar. */
export function name(text: string, width = MAX_NAME_WIDTH): string {
  return code(excerpt(text, width).replaceAll('|', '\\u{7c}'));
}

/** A sentence that may quote a server. It must not start a line, where `1.` or `-` is markup. */
export function prose(text: string): string {
  let [written, pending] = ['', ''];
  // Two code spans in a row would run their fences together, so they become one.
  const flush = () => {
    if (pending) written += code(pending);
    pending = '';
  };
  for (const [piece] of escapeText(text).matchAll(PIECE)) {
    if (piece.length > 2 && piece.startsWith('`')) pending += piece.slice(1, -1);
    else if (piece === '`' || AUTOLINK.test(piece)) pending += piece;
    else {
      flush();
      written += piece.replace(MARKUP, '\\$&');
    }
  }
  flush();
  return written;
}

/** The first column is text, and the others are figures. */
export function table(heads: string[], rows: string[][]): string[] {
  const rule = heads.map((_, index) => (index === 0 ? '---' : '--:'));
  return [heads, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`);
}

export function callout(label: string, text: string): string[] {
  return [`> **${label}:** ${prose(text)}`];
}

/** How the settings changed a result, or nothing if they did not. */
export function settingsMarkdown({ strings }: RenderContext, applied?: AppliedSettings): string[] {
  return applied ? callout(strings.note, applied.message) : [];
}
