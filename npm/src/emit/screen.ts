import type { Colors } from 'picocolors/types.js';
import type { Strings } from '../locales/index.js';
import { escapeText } from '../text/escape.js';
import { indent, wrap } from './layout.js';

/** Where lines will be shown, and to whom. */
export interface Screen {
  width: number;
  colors: Colors;
  strings: Strings;
}

export type Paint = (text: string) => string;

/** Any text, trusted or not, as escaped lines that fit the screen. */
export function paragraph(screen: Screen, text: string, margin = 0, paint?: Paint): string[] {
  const lines = wrap(escapeText(text), screen.width - margin);
  return indent(paint ? lines.map(paint) : lines, margin);
}

/** A paragraph that hangs beside a label, which is `margin` cells wide. */
export function labelled(screen: Screen, label: string, margin: number, text: string): string[] {
  const [first = '', ...rest] = paragraph(screen, text, margin);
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
export function scorePaint({ colors }: Screen, share: number): Paint {
  if (share < 0.4) return colors.red;
  return share < 0.7 ? colors.yellow : colors.green;
}

export function bar(screen: Screen, share: number, width: number): string {
  const filled = Math.round(share * width);
  return (
    scorePaint(screen, share)('█'.repeat(filled)) + screen.colors.dim('░'.repeat(width - filled))
  );
}
