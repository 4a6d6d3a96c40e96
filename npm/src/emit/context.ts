import type { Colors } from 'picocolors/types.js';
import type { Lang } from '../generated/core.js';
import type { Strings } from '../locales/index.js';
import { escapeText } from '../text/escape.js';
import { indent, wrap } from './layout.js';

/** What a render function needs to know about the stream and the reader. */
export interface RenderContext {
  width: number;
  colors: Colors;
  lang: Lang;
  strings: Strings;
  /** Show everything, with no limits on the length of lists. */
  verbose: boolean;
}

export type Paint = (text: string) => string;

/** Any text, trusted or not, as escaped lines that fit the terminal. */
export function paragraph(
  context: RenderContext,
  text: string,
  margin = 0,
  paint?: Paint,
): string[] {
  const lines = wrap(escapeText(text), context.width - margin);
  return indent(paint ? lines.map(paint) : lines, margin);
}

/** A paragraph that hangs beside a label, which is `margin` cells wide. */
export function labelled(
  context: RenderContext,
  label: string,
  margin: number,
  text: string,
): string[] {
  const [first = '', ...rest] = paragraph(context, text, margin);
  return [label + first.slice(margin), ...rest];
}

/** `file:line:column`, which terminals and editors turn into a link. */
export function location(
  file: string,
  { line, column }: { line?: number; column?: number },
): string {
  return [escapeText(file), line, column].filter((part) => part !== undefined).join(':');
}

/** The colour of a score, given as a share of its maximum. */
export function scorePaint({ colors }: RenderContext, share: number): Paint {
  if (share < 0.4) return colors.red;
  return share < 0.7 ? colors.yellow : colors.green;
}

export function bar(context: RenderContext, share: number, width: number): string {
  const filled = Math.round(share * width);
  return (
    scorePaint(context, share)('█'.repeat(filled)) + context.colors.dim('░'.repeat(width - filled))
  );
}
