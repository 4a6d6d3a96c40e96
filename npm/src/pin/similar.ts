import { distance } from 'fastest-levenshtein';

/** `@1.2`, `@latest`, `==1.2` or `:1.2` after a package's name. */
const VERSION = /(?<=\w)(@|==|:)(latest|next|[v^~]?\d[\w.+-]*)(?=\s|$)/g;
/** The share of a label that may differ, versions aside. */
const MOST_DIFFERENT = 0.15;

/** The known label that most likely names the same server, such as another version of a package. */
export function similarLabel(label: string, known: string[]): string | undefined {
  const bare = (text: string) => text.replace(VERSION, '');
  return known
    .filter((other) => other !== label)
    .map((other) => ({ other, apart: distance(bare(label), bare(other)) }))
    .filter(({ apart }) => apart <= bare(label).length * MOST_DIFFERENT)
    .sort((a, b) => a.apart - b.apart || distance(label, a.other) - distance(label, b.other))
    .at(0)?.other;
}
