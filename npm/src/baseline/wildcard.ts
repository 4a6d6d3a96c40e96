// Compares words in which `***` stands for something hidden.
import { HIDDEN } from '../mcp/secrets/locate.js';

/** Whether the two may be the same word. In a URL, `***` stays within a segment or a parameter. */
export function mayBeSame(a: string, b: string): boolean {
  if (!(a.includes('://') && b.includes('://'))) return fits(a, b) || fits(b, a);
  const [left, right] = [segmentsOf(a), segmentsOf(b)];
  return (
    left.length === right.length &&
    left.every((segment, index) => {
      const other = right[index] ?? '';
      return fits(segment, other) || fits(other, segment);
    })
  );
}

function segmentsOf(url: string): string[] {
  const [address = '', ...query] = url.split('?');
  return [...address.split('/'), '?', ...query.join('?').split('&')];
}

function fits(pattern: string, text: string): boolean {
  // The name of a flag is not hidden.
  if (pattern === HIDDEN) return !/^--[a-z]/.test(text);
  const [first = '', ...middle] = pattern.split(HIDDEN);
  const last = middle.pop();
  if (last === undefined) return pattern === text;
  let end = first.length;
  for (const piece of middle) {
    const at = text.indexOf(piece, end);
    if (at < 0) return false;
    end = at + piece.length;
  }
  return text.startsWith(first) && text.slice(end).endsWith(last);
}
