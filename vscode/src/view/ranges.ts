// From the library's locations, which start at 1, to the editor's, which start at 0.
// Both count UTF-16 units.

export interface TextPosition {
  line: number;
  character: number;
}

export interface TextRange {
  start: TextPosition;
  end: TextPosition;
}

export interface SourceLocation {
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

export function startOf({ line = 1, column = 1 }: SourceLocation): TextPosition {
  return { line: line - 1, character: column - 1 };
}

/** The token at which a location starts. */
export function tokenRange(location: SourceLocation, lines: string[]): TextRange {
  const start = startOf(location);
  TOKEN.lastIndex = start.character;
  const length = TOKEN.exec(lines[start.line] ?? '')?.[0].length ?? 0;
  return { start, end: { line: start.line, character: start.character + length } };
}

/**
 * What to underline. Of an object that runs over many lines that is only the first line which has
 * more than a bracket, so that the findings inside it can still be told apart.
 */
export function headRange(location: SourceLocation, lines: string[]): TextRange {
  if (location.endLine === undefined) return tokenRange(location, lines);
  const start = startOf(location);
  const end = startOf({ line: location.endLine, column: location.endColumn });
  for (let line = start.line; line < end.line; line++) {
    const text = lines[line] ?? '';
    if (/[^\s[{]/.test(text.slice(line === start.line ? start.character : 0))) {
      return { start, end: { line, character: text.trimEnd().replace(/,$/, '').length } };
    }
  }
  return { start, end };
}

export function contains({ start, end }: TextRange, position: TextPosition): boolean {
  const order = (a: TextPosition, b: TextPosition) => a.line - b.line || a.character - b.character;
  return order(start, position) <= 0 && order(position, end) <= 0;
}
