// From the library's places, which start at 1, to the editor's, which start at 0.
// Both count UTF-16 units.

export interface Point {
  line: number;
  character: number;
}

export interface Extent {
  start: Point;
  end: Point;
}

export interface Place {
  line?: number;
  column?: number;
  endLine?: number;
  endColumn?: number;
}

/** A key or a string from its opening quote, or else one character. */
const TOKEN = /"(?:[^"\\]|\\.)*"|./suy;

export function splitLines(text: string): string[] {
  return text.split(/\r?\n/);
}

export function startOf({ line = 1, column = 1 }: Place): Point {
  return { line: line - 1, character: column - 1 };
}

/** The token at which a place starts. */
export function tokenAt(place: Place, lines: string[]): Extent {
  const start = startOf(place);
  TOKEN.lastIndex = start.character;
  const length = TOKEN.exec(lines[start.line] ?? '')?.[0].length ?? 0;
  return { start, end: { line: start.line, character: start.character + length } };
}

/**
 * What to underline. Of an object that runs over many lines that is only the first line which has
 * more than a bracket, so that the findings inside it can still be told apart.
 */
export function headOf(place: Place, lines: string[]): Extent {
  if (place.endLine === undefined) return tokenAt(place, lines);
  const start = startOf(place);
  const end = startOf({ line: place.endLine, column: place.endColumn });
  for (let line = start.line; line < end.line; line++) {
    const text = lines[line] ?? '';
    if (/[^\s[{]/.test(text.slice(line === start.line ? start.character : 0))) {
      return { start, end: { line, character: text.trimEnd().replace(/,$/, '').length } };
    }
  }
  return { start, end };
}

export function contains({ start, end }: Extent, point: Point): boolean {
  const order = (a: Point, b: Point) => a.line - b.line || a.character - b.character;
  return order(start, point) <= 0 && order(point, end) <= 0;
}
