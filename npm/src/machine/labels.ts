// Gives each server a label of its own, and the same one every time: a new label is a new pin.
import type { Claim } from './record.js';

export interface Claimant {
  /** The digests of the entries that configure it, and of what they start. */
  places: string[];
  server: string;
  /** The label that its guard uses. */
  fixed?: string;
  /** For a server that is new, best first. */
  wishes: [string, ...string[]];
}

/** The servers of an earlier rank have the first choice. */
export function assignLabels<Server extends Claimant>(
  ranks: Server[][],
  claims: Claim[],
): Map<Server, string> {
  const labels = new Map<Server, string>();
  const taken = new Set<string>();
  const inSight = new Set(ranks.flat().flatMap(({ places }) => places));
  const claimed = new Set(claims.map(({ label }) => label));
  const heldByOtherProjects = new Set(
    claims
      .filter(({ isProjects, place }) => isProjects && !inSight.has(place))
      .map(({ label }) => label),
  );

  const recall = (matches: (claim: Claim) => boolean) =>
    claims.find((claim) => !taken.has(claim.label) && matches(claim))?.label;
  const choices: ((claimant: Claimant) => string | undefined)[] = [
    ({ fixed }) => fixed,
    // Unchanged; then moved or renamed; then edited, as for a new version, which must meet the old pin.
    ({ places, server }) =>
      recall((claim) => claim.server === server && places.includes(claim.place)),
    ({ server }) => recall((claim) => claim.server === server),
    ({ places }) =>
      recall(({ place, label }) => places.includes(place) && !heldByOtherProjects.has(label)),
    ({ wishes }) => firstFree(wishes, (label) => !taken.has(label) && !claimed.has(label)),
  ];

  for (const servers of ranks) {
    for (const choose of choices) {
      for (const server of servers.filter((server) => !labels.has(server))) {
        const label = choose(server);
        if (label === undefined) continue;
        labels.set(server, label);
        taken.add(label);
      }
    }
  }
  return labels;
}

function firstFree(wishes: Claimant['wishes'], isFree: (label: string) => boolean): string {
  const wish = wishes.find((label) => label !== '' && isFree(label));
  if (wish) return wish;
  let number = 2;
  while (!isFree(`${wishes.at(-1)} ${number}`)) number++;
  return `${wishes.at(-1)} ${number}`;
}
