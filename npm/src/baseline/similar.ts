import { distance } from 'fastest-levenshtein';

/** The share of a label that may differ. */
const MAX_DIFFERENCE = 0.15;

/** The known label that is most like this one, if any is close, as after a mistyped path. */
export function similarLabel(label: string, known: string[]): string | undefined {
  return known
    .map((other) => ({ other, edits: distance(label, other) }))
    .filter(({ edits }) => edits <= label.length * MAX_DIFFERENCE)
    .sort((a, b) => a.edits - b.edits)
    .at(0)?.other;
}
