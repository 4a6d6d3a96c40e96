// From entries to servers: which are the same, which may be started, and under what label.
import { basename, dirname } from 'node:path';
import { programOf } from '../baseline/match.js';
import { readEntry } from '../mcp/config/entry.js';
import { failed, type Result } from '../mcp/errors.js';
import type { Placed } from './discover.js';
import {
  assignLabels,
  type Claimant,
  completeClaims,
  findInheritances,
  type Traits,
} from './labels.js';
import { type Claim, digest, type MachineRecord } from './record.js';
import { reasonToSkip, type Skip } from './skip.js';
import { definitionOf, versionlessDefinitionOf } from './traits.js';
import { type Unwrapped, unwrapPlaced } from './unwrap.js';

export interface Server {
  label: string;
  /** All that configure it. */
  entries: [Placed, ...Placed[]];
  /** How to reach it, with any guard taken off. */
  reached: Result<Unwrapped>;
  skip?: Skip;
}

export interface RosterOptions {
  trustProject?: boolean;
  /** The entries that the user has asked for by their file, which is trust enough for one run. */
  named?: Placed[];
  /** Whether each name is a server of its own, as it is in a project's store. */
  byName?: boolean;
}

/** One entry, read. `trust` is its digest in the record's `trusted`. */
interface Reading extends Pick<Server, 'reached' | 'skip'> {
  entry: Placed;
  traits: Traits;
  trust: string;
}

interface Group extends Claimant {
  readings: [Reading, ...Reading[]];
}

/** The servers, and the record as it should be from now on. */
export function roster(
  entries: Placed[],
  record: MachineRecord,
  options: RosterOptions,
): { servers: Server[]; record: MachineRecord } {
  const readings = entries.map((entry) => read(entry, record, options));
  const active = readings.filter(({ skip }) => !skip);
  const groups = group(active, options);
  const skipped = readings.filter(({ skip }) => skip).map((reading) => groupOf([reading]));
  const own = groups.filter(({ readings: [{ entry }] }) => !entry.isProjects);
  const projects = groups.filter(({ readings: [{ entry }] }) => entry.isProjects);
  const known = completeClaims(record.claims, groups);
  const labels = assignLabels([own, projects, skipped], known);
  const usurpers = projects.filter((group) => usurps(group, labels, record.claims));

  const servers = [...labels].map(([group, label]): Server => {
    const [{ entry, reached, skip }, ...rest] = group.readings;
    const refusal = {
      ok: false,
      error: { code: 'label_taken', server: entry.name, label },
    } as const;
    return {
      label,
      entries: [entry, ...rest.map(({ entry }) => entry)],
      reached: usurpers.includes(group) ? refusal : reached,
      skip,
    };
  });
  const labelled = [...labels].filter(
    ([group]) => !group.readings[0].skip && !usurpers.includes(group),
  );
  const claims = labelled.flatMap(([{ traits }, label]) =>
    traits.map((entry) => ({ label, ...entry })),
  );
  const inherited = findInheritances(labelled, [...labels.keys()], known);
  const replaced = new Set(claims.map(({ place }) => place));
  const granted = active.filter(
    ({ entry, reached }) => options.trustProject && entry.isProjects && reached.ok,
  );
  const positions = new Map(entries.map((entry, index) => [entry, index]));
  const position = ({ entries: [first] }: Server) => positions.get(first) ?? 0;
  return {
    servers: servers.sort((a, b) => position(a) - position(b)),
    record: {
      ...record,
      trusted: [...new Set([...record.trusted, ...granted.map(({ trust }) => trust)])],
      claims: [...claims, ...record.claims.filter(({ place }) => !replaced.has(place))],
      inherits: [...(record.inherits ?? []), ...inherited],
    },
  };
}

function read(
  entry: Placed,
  record: MachineRecord,
  { trustProject, named }: RosterOptions,
): Reading {
  const reached = reach(entry);
  const traits = traitsOf(entry, reached, record);
  const trust = digest(record, [entry.file, traits.server, reached.ok && trustedPart(reached)]);
  const isTrusted =
    !entry.isProjects || trustProject || named?.includes(entry) || record.trusted.includes(trust);
  return {
    entry,
    reached,
    traits,
    trust,
    skip: reasonToSkip(entry) ?? (isTrusted ? undefined : 'untrusted'),
  };
}

function reach(entry: Placed): Result<Unwrapped> {
  if (entry.settingsError) return { ok: false, error: entry.settingsError };
  try {
    return { ok: true, ...unwrapPlaced(readEntry(entry), entry) };
  } catch (thrown) {
    return failed(thrown);
  }
}

/** What of a guard decides where its pin is kept, and how it is judged. */
function trustedPart({ guard }: Unwrapped): unknown {
  return guard && { ...guard, unlabelled: undefined };
}

function traitsOf(entry: Placed, reached: Result<Unwrapped>, record: MachineRecord): Traits {
  const { file, project, name, isProjects, client, workspace } = entry;
  const place = digest(record, [file, project, name]);
  const folder = isProjects ? workspace : client === undefined ? dirname(file) : undefined;
  const placed = { place, isProjects, name, folder: folder && digest(record, folder) };
  if (!reached.ok) return { ...placed, server: place };
  const { target } = reached;
  return {
    ...placed,
    server: digest(record, definitionOf(target)),
    versionless: digest(record, versionlessDefinitionOf(target)),
    program: digest(record, programOf(target, { from: process.cwd() })),
  };
}

const guardOf = ({ reached }: Reading) => (reached.ok ? reached.guard : undefined);

/** Entries that start the same server are one, unless guards keep different pins of it. */
function group(readings: Reading[], { byName }: RosterOptions): Group[] {
  const groups = new Map<string, Group['readings']>();
  const guarded = readings.filter(guardOf);
  for (const reading of [...guarded, ...readings.filter((reading) => !guardOf(reading))]) {
    const twin = guarded.find(
      (other) =>
        other.traits.server === reading.traits.server &&
        !other.entry.isProjects &&
        !guardOf(other)?.baselineDir,
    );
    const guard = guardOf(reading) ?? (twin && guardOf(twin));
    const key = JSON.stringify([
      reading.traits.server,
      guard?.label,
      guard?.baselineDir,
      byName && reading.entry.name,
    ]);
    if (!groups.get(key)?.push(reading)) groups.set(key, [reading]);
  }
  return [...groups.values()].map(groupOf);
}

/** Whether a project's guard names the pin of another server, which `baseline --all` would replace. */
function usurps(group: Group, labels: Map<Group, string>, claims: Claim[]): boolean {
  const { fixed, traits } = group;
  const places = traits.map(({ place }) => place);
  const holders = [
    ...[...labels].flatMap(([other, label]) =>
      label === fixed && !other.readings[0].entry.isProjects ? other.traits : [],
    ),
    ...claims.filter(({ label, place }) => label === fixed && !places.includes(place)),
  ];
  return holders.some((holder) => holder.server !== traits[0].server);
}

function groupOf(readings: Group['readings']): Group {
  const [first, ...rest] = readings;
  const { name, client, file, project, isProjects, workspace } = first.entry;
  const folder = project ?? (isProjects ? workspace : undefined);
  const where = folder === undefined ? (client ?? basename(file)) : `in ${folder}`;
  return {
    readings,
    traits: [first.traits, ...rest.map(({ traits }) => traits)],
    fixed: guardOf(first)?.label,
    wishes: [name, `${name} (${where})`.trim()],
  };
}
