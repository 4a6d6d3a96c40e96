// Gives each server a label of its own, and the same one every time: a new label is a new pin.
import type { Inheritance } from '../baseline/records.js';
import type { Claim } from './machine-record.js';

/** What an entry is recognised by: a claim without its label. */
export type Traits = Omit<Claim, 'label'>;

/** A server that needs a label. */
export interface Claimant {
  /** One for each of its entries. */
  traits: [Traits, ...Traits[]];
  /** The label that its guard uses. */
  fixed?: string;
  /** The labels to try if the server is new, best first. */
  preferredLabels: [string, ...string[]];
}

/** Whether a recorded claim may belong to an entry. */
type Matcher = (claim: Claim, entry: Traits) => boolean;

const isSamePlace: Matcher = (claim, { place }) => claim.place === place;
const isSameServer: Matcher = (claim, { server }) => claim.server === server;
const isOtherVersion: Matcher = (claim, { versionless }) =>
  versionless !== undefined && claim.versionless === versionless;
const isSameProgram: Matcher = (claim, { program }) =>
  program !== undefined && claim.program === program;
// A claim of 0.1.0 has no name, but its label starts with it.
const isSameName: Matcher = (claim, { name }) =>
  (claim.name ?? claim.label.replace(/ \(.*/s, '')) === name;
const isSameFolder: Matcher = (claim, { folder, isProjects }) =>
  claim.folder === folder && claim.isProjects === isProjects;

function all(...matchers: Matcher[]): Matcher {
  return (claim, entry) => matchers.every((matches) => matches(claim, entry));
}

function findClaim(claims: Claim[], { traits }: Claimant, matches: Matcher): Claim | undefined {
  return claims.find((claim) => traits.some((entry) => matches(claim, entry)));
}

/** Labels the servers of each rank in turn, so that an earlier rank wins any conflict. */
export function assignLabels<Server extends Claimant>(
  ranks: Server[][],
  claims: Claim[],
): Map<Server, string> {
  const labels = new Map<Server, string>();
  const taken = new Set<string>();
  const presentPlaces = placesOf(ranks.flat());
  const labelsOf = (claims: Claim[]) => new Set(claims.map(({ label }) => label));
  const claimed = labelsOf(claims);
  const inUse = labelsOf(claims.filter(({ place }) => presentPlaces.has(place)));
  const heldByOtherProjects = labelsOf(
    claims.filter(({ isProjects, place }) => isProjects && !presentPlaces.has(place)),
  );

  const isFree: Matcher = ({ label }) => !taken.has(label);
  // No entry has the label any more, and the one that had it was in the same folder.
  const isReleased = all(isSameFolder, ({ label }) => !inUse.has(label));
  const reuse = (matches: Matcher) => (server: Server) =>
    findClaim(claims, server, all(matches, isFree))?.label;
  const strategies: ((server: Server) => string | undefined)[] = [
    ({ fixed }) => fixed,
    // An unchanged entry.
    reuse(all(isSameServer, isSamePlace)),
    // Moved or renamed.
    reuse(isSameServer),
    // Edited in place.
    reuse(all(isSamePlace, ({ label }) => !heldByOtherProjects.has(label))),
    // Edited, and also moved or renamed.
    reuse(all(isOtherVersion, isReleased)),
    reuse(all(isSameProgram, isSameName, isReleased)),
    reuse(all(isSameProgram, isReleased)),
    reuse(all(isSameName, isReleased)),
    ({ preferredLabels }) =>
      firstFree(preferredLabels, (label) => !taken.has(label) && !claimed.has(label)),
  ];

  for (const servers of ranks) {
    for (const strategy of strategies) {
      for (const server of servers.filter((server) => !labels.has(server))) {
        const label = strategy(server);
        if (label === undefined) continue;
        labels.set(server, label);
        taken.add(label);
      }
    }
  }
  return labels;
}

/**
 * For each new label, the old label whose baseline it inherits. This arises when the old label is
 * still in use, as when one of two identical entries is edited.
 */
export function findInheritances(
  labelled: [Claimant, string][],
  servers: Claimant[],
  claims: Claim[],
): Inheritance[] {
  const presentPlaces = placesOf(servers);
  const claimed = new Set(claims.map(({ label }) => label));
  const folders = new Set(servers.flatMap(({ traits }) => traits.map(({ folder }) => folder)));
  const isAbsent: Matcher = ({ place }) => !presentPlaces.has(place);
  // An entry of another project is absent from this run, but may still exist.
  const isGone = all(isAbsent, ({ folder, isProjects }) =>
    folder === undefined ? !isProjects : folders.has(folder),
  );
  const matchers = [
    isSamePlace,
    isSameServer,
    isOtherVersion,
    all(isSameProgram, isAbsent),
    all(isSameName, isGone),
  ];
  return labelled
    .filter(([, label]) => !claimed.has(label))
    .flatMap(([server, label]) => {
      const claim = matchers.map((matches) => findClaim(claims, server, matches)).find(Boolean);
      return claim ? [{ label, from: claim.label }] : [];
    });
}

/** Fills in the digests that 0.1.0 did not record, from the entries that are still unchanged. */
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
  const preferred = preferredLabels.find((label) => label !== '' && isFree(label));
  if (preferred) return preferred;
  let number = 2;
  while (!isFree(`${preferredLabels.at(-1)} ${number}`)) number++;
  return `${preferredLabels.at(-1)} ${number}`;
}
