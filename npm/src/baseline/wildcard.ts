// Compares words in which `***` stands for something hidden.
import { HIDDEN } from '../mcp/secrets/locate.js';
import { matchesWildcard } from '../text/wildcard.js';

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
  // A flag's name is never hidden, so `***` cannot stand for one.
  return pattern === HIDDEN ? !/^--[a-z]/.test(text) : matchesWildcard(pattern, text, HIDDEN);
}
