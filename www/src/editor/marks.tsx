import type { Diagnostic } from '@codemirror/lint';
import type { Text } from '@codemirror/state';
import type { Issue } from 'forecall/browser';
import { render } from 'preact';
import { Prose } from '../ui/text.js';

export interface Place {
  line: number;
  column: number;
  endLine?: number;
  endColumn?: number;
}

export type Mark = Place & Pick<Issue, 'severity' | 'message'> & { code?: string };

const SEVERITIES = { critical: 'error', major: 'warning', minor: 'info' } as const;
/** How much of an object or an array is enough to point at it. */
const HEAD_LENGTH = 60;

export function toDiagnostic(doc: Text, mark: Mark): Diagnostic {
  return {
    ...rangeOf(doc, mark),
    severity: SEVERITIES[mark.severity],
    message: mark.message,
    source: mark.code,
    renderMessage() {
      const span = document.createElement('span');
      render(<Prose text={mark.message} />, span);
      return span;
    },
  };
}

/** A whole tool in squiggles would hide the findings inside it, so only its head is taken. */
export function rangeOf(doc: Text, place: Place): { from: number; to: number } {
  const { line, column, endLine = line, endColumn = column + 1 } = place;
  const from = offsetOf(doc, line, column);
  const to = offsetOf(doc, endLine, endColumn);
  if (!/[\]}]/.test(doc.sliceString(Math.max(from, to - 1), to))) return { from, to };
  // The whole list has no head but its bracket.
  if (from === 0) return { from, to: 1 };

  const [key] = /"[^"\n]*": ?$/.exec(doc.sliceString(Math.max(0, from - HEAD_LENGTH), from)) ?? [];
  if (key && /[[{]/.test(doc.sliceString(from, from + 1)))
    return { from: from - key.length, to: from + 1 };

  const head = doc.sliceString(from, Math.min(to, from + HEAD_LENGTH));
  const [, opening = '', firstLine = ''] = /^([[{]\n\s*)?(.*)/.exec(head) ?? [];
  return { from: from + opening.length, to: from + opening.length + firstLine.length };
}

/** Clamped, since the text may have been edited since the place was found. */
function offsetOf(doc: Text, line: number, column: number): number {
  const { from, to } = doc.line(Math.min(line, doc.lines));
  return Math.min(from + column - 1, to);
}
