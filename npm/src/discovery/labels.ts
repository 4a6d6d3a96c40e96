// Gives each server a label of its own, and the same one every time: a new label is a new pin.
import type { Inheritance } from '../baseline/inherited.js';
import type { Claim } from './machine-record.js';

/** A claim that has no label yet. */
export type Traits = Omit<Claim, 'label'>;

export interface Claimant {
  /** One for each entry that configures it. */
  traits: [Traits, ...Traits[]];
  /** The label that its guard uses. */
  fixed?: string;
  /** For a server that is new, best first. */
  preferredLabels: [string, ...string[]];
}

/** A reason to take a claim for an entry's. */
type Likeness = (claim: Claim, entry: Traits) => boolean;

const isSamePlace: Likeness = (claim, { place }) => claim.place === place;
const isSameServer: Likeness = (claim, { server }) => claim.server === server;
const isOtherVersion: Likeness = (claim, { versionless }) =>
  versionless !== undefined && claim.versionless === versionless;
const isSameProgram: Likeness = (claim, { program }) =>
  program !== undefined && claim.program === program;
// A claim of 0.1.0 has no name, but its label starts with it.
const isSameName: Likeness = (claim, { name }) =>
  (claim.name ?? claim.label.replace(/ \(.*/s, '')) === name;
const isSameFolder: Likeness = (claim, { folder, isProjects }) =>
  claim.folder === folder && claim.isProjects === isProjects;

function all(...likenesses: Likeness[]): Likeness {
  return (claim, entry) => likenesses.every((isLike) => isLike(claim, entry));
}

function findClaim(claims: Claim[], { traits }: Claimant, isLike: Likeness): Claim | undefined {
  return claims.find((claim) => traits.some((entry) => isLike(claim, entry)));
}

/** The servers of an earlier rank have the first choice. */
export function assignLabels<Server extends Claimant>(
  ranks: Server[][],
  claims: Claim[],
): Map<Server, string> {
  const labels = new Map<Server, string>();
  const taken = new Set<string>();
  const inSight = placesOf(ranks.flat());
  const labelsOf = (claims: Claim[]) => new Set(claims.map(({ label }) => label));
  const claimed = labelsOf(claims);
  const inUse = labelsOf(claims.filter(({ place }) => inSight.has(place)));
  const heldByOtherProjects = labelsOf(
    claims.filter(({ isProjects, place }) => isProjects && !inSight.has(place)),
  );

  const isFree: Likeness = ({ label }) => !taken.has(label);
  const isVacated = all(isSameFolder, ({ label }) => !inUse.has(label));
  const recall = (isLike: Likeness) => (server: Server) =>
    findClaim(claims, server, all(isLike, isFree))?.label;
  const choices: ((server: Server) => string | undefined)[] = [
    ({ fixed }) => fixed,
    // Unchanged; moved or renamed; edited; then edited as well as renamed or moved.
    recall(all(isSameServer, isSamePlace)),
    recall(isSameServer),
    recall(all(isSamePlace, ({ label }) => !heldByOtherProjects.has(label))),
    recall(all(isOtherVersion, isVacated)),
    recall(all(isSameProgram, isSameName, isVacated)),
    recall(all(isSameProgram, isVacated)),
    recall(all(isSameName, isVacated)),
    ({ preferredLabels }) =>
      firstFree(preferredLabels, (label) => !taken.has(label) && !claimed.has(label)),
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

/**
 * For each label that is new, the label of the entry that its server comes from. That one could not
 * be taken over, as when one of two identical entries is edited and the other still uses it.
 */
export function findInheritances(
  labelled: [Claimant, string][],
  servers: Claimant[],
  claims: Claim[],
): Inheritance[] {
  const inSight = placesOf(servers);
  const claimed = new Set(claims.map(({ label }) => label));
  const folders = new Set(servers.flatMap(({ traits }) => traits.map(({ folder }) => folder)));
  const isOutOfSight: Likeness = ({ place }) => !inSight.has(place);
  // An entry of another project is out of sight, and may still be there.
  const isGone = all(isOutOfSight, ({ folder, isProjects }) =>
    folder === undefined ? !isProjects : folders.has(folder),
  );
  const likenesses = [
    isSamePlace,
    isSameServer,
    isOtherVersion,
    all(isSameProgram, isOutOfSight),
    all(isSameName, isGone),
  ];
  return labelled
    .filter(([, label]) => !claimed.has(label))
    .flatMap(([server, label]) => {
      const claim = likenesses.map((isLike) => findClaim(claims, server, isLike)).find(Boolean);
      return claim ? [{ label, from: claim.label }] : [];
    });
}

/** The claims of 0.1.0 lack what an entry is known by after an edit. An unchanged entry has it. */
export function completeClaims(claims: Claim[], servers: Claimant[]): Claim[] {
  const current = new Map(servers.map(({ traits: [entry] }) => [entry.server, entry]));
  return claims.map((claim) => {
    const { versionless, program } = current.get(claim.server) ?? {};
    return { versionless, program, ...claim };
  });
}

function placesOf(servers: Claimant[]): Set<string> {
  return new Set(servers.flatMap(({ traits }) => traits.map(({ place }) => place)));
}

function firstFree(
  preferredLabels: Claimant['preferredLabels'],
  isFree: (label: string) => boolean,
): string {
  const wish = preferredLabels.find((label) => label !== '' && isFree(label));
  if (wish) return wish;
  let number = 2;
  while (!isFree(`${preferredLabels.at(-1)} ${number}`)) number++;
  return `${preferredLabels.at(-1)} ${number}`;
}
