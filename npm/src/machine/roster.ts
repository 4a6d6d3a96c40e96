// From entries to servers: which are the same, which may be started, and under what label.
import { basename, resolve } from 'node:path';
import { readEntry } from '../connect/config/entry.js';
import { failed, type Result } from '../connect/errors.js';
import type { Target } from '../connect/target.js';
import type { Placed } from './discover.js';
import { assignLabels, type Claimant } from './labels.js';
import { type Claim, digest, type MachineRecord } from './record.js';
import { reasonToSkip, type Skip } from './skip.js';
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

/** One entry, read. Its digests are those of a `Claim`, and of the record's `trusted`. */
interface Reading extends Pick<Server, 'reached' | 'skip'> {
  entry: Placed;
  place: string;
  server: string;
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
  const projects = groups.filter((group) => !own.includes(group));
  const labels = assignLabels([own, projects, skipped], record.claims);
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
  const claims = [...labels]
    .filter(([group]) => groups.includes(group) && !usurpers.includes(group))
    .flatMap(([{ readings }, label]) =>
      readings.map(({ entry: { isProjects }, place, server }) => ({
        label,
        place,
        server,
        isProjects,
      })),
    );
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
    },
  };
}

function read(
  entry: Placed,
  record: MachineRecord,
  { trustProject, named }: RosterOptions,
): Reading {
  const place = digest(record, [entry.file, entry.project, entry.name]);
  const reached = reach(entry);
  const server = reached.ok ? digest(record, essence(reached.target)) : place;
  const trust = digest(record, [entry.file, server, reached.ok && reached.guard]);
  const isTrusted =
    !entry.isProjects || trustProject || named?.includes(entry) || record.trusted.includes(trust);
  return {
    entry,
    reached,
    place,
    server,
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

/** All that can make a difference to what runs, or to what it lists. */
function essence(target: Target): unknown[] {
  const sorted = (table = {}) => Object.entries(table).sort(([a], [b]) => (a < b ? -1 : 1));
  return target.kind === 'url'
    ? [target.url, sorted(target.headers)]
    : [target.command, target.args, sorted(target.env), resolve(target.cwd ?? '.')];
}

const guardOf = ({ reached }: Reading) => (reached.ok ? reached.guard : undefined);

/** Entries that start the same server are one, unless guards keep different pins of it. */
function group(readings: Reading[], { byName }: RosterOptions): Group[] {
  const groups = new Map<string, Group['readings']>();
  const guarded = readings.filter(guardOf);
  for (const reading of [...guarded, ...readings.filter((reading) => !guardOf(reading))]) {
    const twin = guarded.find(
      (other) =>
        other.server === reading.server && !other.entry.isProjects && !guardOf(other)?.baselineDir,
    );
    const guard = guardOf(reading) ?? (twin && guardOf(twin));
    const key = JSON.stringify([
      reading.server,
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
  const { fixed, server, places } = group;
  const holders = [
    ...[...labels].flatMap(([other, label]) =>
      label === fixed && !other.readings[0].entry.isProjects ? [other] : [],
    ),
    ...claims.filter(({ label, place }) => label === fixed && !places.includes(place)),
  ];
  return holders.some((holder) => holder.server !== server);
}

function groupOf(readings: Group['readings']): Group {
  const [first] = readings;
  const { name, client, file, project, isProjects, workspace } = first.entry;
  const folder = project ?? (isProjects ? workspace : undefined);
  const where = folder === undefined ? (client ?? basename(file)) : `in ${folder}`;
  return {
    readings,
    places: readings.map(({ place }) => place),
    server: first.server,
    fixed: guardOf(first)?.label,
    wishes: [name, `${name} (${where})`.trim()],
  };
}
