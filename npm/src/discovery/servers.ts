// From entries to servers: which are the same, which may be started, and under what label.
import { basename, dirname } from 'node:path';
import { programOf } from '../baseline/match.js';
import { failed, type Result } from '../mcp/errors.js';
import { readEntry } from './config/entry.js';
import type { DiscoveredEntry } from './entries.js';
import {
  assignLabels,
  type Claimant,
  completeClaims,
  findInheritances,
  type Traits,
} from './labels.js';
import { type Claim, digest, type MachineRecord } from './machine-record.js';
import { type SkipReason, skipReason } from './skip.js';
import { definitionOf, versionlessDefinitionOf } from './traits.js';
import { type Unwrapped, unwrapEntry } from './unwrap.js';

export interface ConfiguredServer {
  label: string;
  /** All that configure it. */
  entries: [DiscoveredEntry, ...DiscoveredEntry[]];
  /** How to reach it, with any guard taken off. */
  resolved: Result<Unwrapped>;
  skip?: SkipReason;
}

export interface ResolveOptions {
  trustProject?: boolean;
  /** The entries that the user has asked for by their file, which is trust enough for one run. */
  named?: DiscoveredEntry[];
  /** Whether each name is a server of its own, as it is in a project's store. */
  byName?: boolean;
}

/** One entry, read. `trust` is its digest in the record's `trusted`. */
interface Reading extends Pick<ConfiguredServer, 'resolved' | 'skip'> {
  entry: DiscoveredEntry;
  traits: Traits;
  trust: string;
}

interface Group extends Claimant {
  readings: [Reading, ...Reading[]];
}

/** The servers, and the record as it should be from now on. */
export function resolveServers(
  entries: DiscoveredEntry[],
  record: MachineRecord,
  options: ResolveOptions,
): { servers: ConfiguredServer[]; record: MachineRecord } {
  const readings = entries.map((entry) => read(entry, record, options));
  const active = readings.filter(({ skip }) => !skip);
  const groups = group(active, options);
  const skipped = readings.filter(({ skip }) => skip).map((reading) => groupOf([reading]));
  const own = groups.filter(({ readings: [{ entry }] }) => entry.scope === 'user');
  const projects = groups.filter(({ readings: [{ entry }] }) => entry.scope === 'project');
  const known = completeClaims(record.claims, groups);
  const labels = assignLabels([own, projects, skipped], known);
  const conflicting = projects.filter((group) => hasLabelConflict(group, labels, record.claims));

  const servers = [...labels].map(([group, label]): ConfiguredServer => {
    const [{ entry, resolved, skip }, ...rest] = group.readings;
    const refusal = {
      ok: false,
      error: { code: 'label_taken', server: entry.name, label },
    } as const;
    return {
      label,
      entries: [entry, ...rest.map(({ entry }) => entry)],
      resolved: conflicting.includes(group) ? refusal : resolved,
      skip,
    };
  });
  const labelled = [...labels].filter(
    ([group]) => !group.readings[0].skip && !conflicting.includes(group),
  );
  const claims = labelled.flatMap(([{ traits }, label]) =>
    traits.map((entry) => ({ label, ...entry })),
  );
  const inherited = findInheritances(labelled, [...labels.keys()], known);
  const replaced = new Set(claims.map(({ place }) => place));
  const granted = active.filter(
    ({ entry, resolved }) => options.trustProject && entry.scope === 'project' && resolved.ok,
  );
  const positions = new Map(entries.map((entry, index) => [entry, index]));
  const position = ({ entries: [first] }: ConfiguredServer) => positions.get(first) ?? 0;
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
  entry: DiscoveredEntry,
  record: MachineRecord,
  { trustProject, named }: ResolveOptions,
): Reading {
  const resolved = reach(entry);
  const traits = traitsOf(entry, resolved, record);
  const trust = digest(record, [entry.file, traits.server, resolved.ok && trustedPart(resolved)]);
  const isTrusted =
    entry.scope === 'user' ||
    trustProject ||
    named?.includes(entry) ||
    record.trusted.includes(trust);
  return {
    entry,
    resolved,
    traits,
    trust,
    skip: skipReason(entry) ?? (isTrusted ? undefined : 'untrusted'),
  };
}

function reach(entry: DiscoveredEntry): Result<Unwrapped> {
  if (entry.settingsError) return { ok: false, error: entry.settingsError };
  try {
    return { ok: true, ...unwrapEntry(readEntry(entry), entry) };
  } catch (thrown) {
    return failed(thrown);
  }
}

/** What of a guard decides where its pin is kept, and how it is judged. */
function trustedPart({ guard }: Unwrapped): unknown {
  return guard && { ...guard, unlabelled: undefined };
}

function traitsOf(
  entry: DiscoveredEntry,
  resolved: Result<Unwrapped>,
  record: MachineRecord,
): Traits {
  const { file, project, name, scope, client, workspace } = entry;
  const isProjects = scope === 'project';
  const place = digest(record, [file, project, name]);
  const folder = isProjects ? workspace : client === undefined ? dirname(file) : undefined;
  const placed = { place, isProjects, name, folder: folder && digest(record, folder) };
  if (!resolved.ok) return { ...placed, server: place };
  const { target } = resolved;
  return {
    ...placed,
    server: digest(record, definitionOf(target)),
    versionless: digest(record, versionlessDefinitionOf(target)),
    program: digest(record, programOf(target, { from: process.cwd() })),
  };
}

const guardOf = ({ resolved }: Reading) => (resolved.ok ? resolved.guard : undefined);

/** Entries that start the same server are one, unless guards keep different pins of it. */
function group(readings: Reading[], { byName }: ResolveOptions): Group[] {
  const groups = new Map<string, Group['readings']>();
  const guarded = readings.filter(guardOf);
  for (const reading of [...guarded, ...readings.filter((reading) => !guardOf(reading))]) {
    const twin = guarded.find(
      (other) =>
        other.traits.server === reading.traits.server &&
        other.entry.scope === 'user' &&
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
function hasLabelConflict(group: Group, labels: Map<Group, string>, claims: Claim[]): boolean {
  const { fixed, traits } = group;
  const places = traits.map(({ place }) => place);
  const holders = [
    ...[...labels].flatMap(([other, label]) =>
      label === fixed && other.readings[0].entry.scope === 'user' ? other.traits : [],
    ),
    ...claims.filter(({ label, place }) => label === fixed && !places.includes(place)),
  ];
  return holders.some((holder) => holder.server !== traits[0].server);
}

function groupOf(readings: Group['readings']): Group {
  const [first, ...rest] = readings;
  const { name, client, file, project, scope, workspace } = first.entry;
  const folder = project ?? (scope === 'project' ? workspace : undefined);
  const where = folder === undefined ? (client ?? basename(file)) : `in ${folder}`;
  return {
    readings,
    traits: [first.traits, ...rest.map(({ traits }) => traits)],
    fixed: guardOf(first)?.label,
    preferredLabels: [name, `${name} (${where})`.trim()],
  };
}
