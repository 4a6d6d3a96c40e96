import { distance } from 'fastest-levenshtein';

const MAX_SUGGESTIONS = 3;
/** Enough of a name to recognise it by. */
const MAX_COMPARED_LENGTH = 64;

/** The known names that are most like a mistyped one, nearest first. */
export function nearestNames(typed: string, known: string[]): string[] {
  const fold = (name: string) => name.slice(0, MAX_COMPARED_LENGTH).toLowerCase();
  const editDistance = (name: string) =>
    name.includes(fold(typed)) ? 0 : distance(fold(typed), name);
  return [...new Set(known)]
    .map((name) => ({ name, editDistance: editDistance(fold(name)) }))
    .sort((a, b) => a.editDistance - b.editDistance)
    .slice(0, MAX_SUGGESTIONS)
    .map(({ name }) => name);
}
