// From entries to servers: which are the same, which may be started, and under what label.
import { basename, dirname } from 'node:path';
import { typedLabel } from '../baseline/label.js';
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
  /** Every entry that starts this server. */
  entries: [DiscoveredEntry, ...DiscoveredEntry[]];
  /** Its target, with any guard unwrapped. */
  resolved: Result<Unwrapped>;
  skip?: SkipReason;
}

export interface ResolveOptions {
  trustProject?: boolean;
  /** The entries of a file that the user named. They are trusted for this run only. */
  named?: DiscoveredEntry[];
  /** Whether each name is a server of its own, as it is in a project's store. */
  byName?: boolean;
}

/** An entry with its target resolved. `trustDigest` is what the record's `trusted` holds for it. */
interface ResolvedEntry extends Pick<ConfiguredServer, 'resolved' | 'skip'> {
  entry: DiscoveredEntry;
  traits: Traits;
  trustDigest: string;
}

interface Group extends Claimant {
  members: [ResolvedEntry, ...ResolvedEntry[]];
}

/** Groups entries into labelled servers, and returns the record updated with labels and trust. */
export function resolveServers(
  entries: DiscoveredEntry[],
  record: MachineRecord,
  options: ResolveOptions,
): { servers: ConfiguredServer[]; record: MachineRecord } {
  const members = entries.map((entry) => resolveEntry(entry, record, options));
  const active = members.filter(({ skip }) => !skip);
  const groups = group(active, options);
  const skipped = members.filter(({ skip }) => skip).map((member) => groupOf([member]));
  const own = groups.filter(({ members: [{ entry }] }) => entry.scope === 'user');
  const projects = groups.filter(({ members: [{ entry }] }) => entry.scope === 'project');
  const known = completeClaims(record.claims, groups);
  const labels = assignLabels([own, projects, skipped], known);
  const conflicting = projects.filter((group) => hasLabelConflict(group, labels, record.claims));

  const servers = [...labels].map(([group, label]): ConfiguredServer => {
    const [{ entry, resolved, skip }, ...rest] = group.members;
    const conflict = {
      ok: false,
      error: { code: 'label_taken', server: entry.name, label },
    } as const;
    return {
      label,
      entries: [entry, ...rest.map(({ entry }) => entry)],
      resolved: conflicting.includes(group) ? conflict : resolved,
      skip,
    };
  });
  const labelled = [...labels].filter(
    ([group]) => !group.members[0].skip && !conflicting.includes(group),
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
      trusted: [...new Set([...record.trusted, ...granted.map(({ trustDigest }) => trustDigest)])],
      claims: [...claims, ...record.claims.filter(({ place }) => !replaced.has(place))],
      inherits: [...(record.inherits ?? []), ...inherited],
    },
  };
}

function resolveEntry(
  entry: DiscoveredEntry,
  record: MachineRecord,
  { trustProject, named }: ResolveOptions,
): ResolvedEntry {
  const resolved = resolveEntryTarget(entry);
  const traits = traitsOf(entry, resolved, record);
  const trustDigest = digest(record, [
    entry.file,
    traits.server,
    resolved.ok && trustedPart(resolved),
  ]);
  const isTrusted =
    entry.scope === 'user' ||
    trustProject ||
    named?.includes(entry) ||
    record.trusted.includes(trustDigest);
  return {
    entry,
    resolved,
    traits,
    trustDigest,
    skip: skipReason(entry) ?? (isTrusted ? undefined : 'untrusted'),
  };
}

function resolveEntryTarget(entry: DiscoveredEntry): Result<Unwrapped> {
  if (entry.settingsError) return { ok: false, error: entry.settingsError };
  try {
    return { ok: true, ...unwrapEntry(readEntry(entry), entry) };
  } catch (thrown) {
    return failed(thrown);
  }
}

/** The guard's flags that trust covers: they decide where its pin is kept, and how it is judged. */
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
  const location = { place, isProjects, name, folder: folder && digest(record, folder) };
  if (!resolved.ok) return { ...location, server: place };
  const { target } = resolved;
  const origin = { from: process.cwd() };
  return {
    ...location,
    server: digest(record, definitionOf(target)),
    versionless: digest(record, versionlessDefinitionOf(target)),
    // A guard without `--label` already has the label of its command.
    target: resolved.guard?.unlabelled ? undefined : typedLabel(target, origin),
    program: digest(record, programOf(target, origin)),
  };
}

const guardOf = ({ resolved }: ResolvedEntry) => (resolved.ok ? resolved.guard : undefined);

/** Entries that start the same server are one, unless guards keep different pins of it. */
function group(members: ResolvedEntry[], { byName }: ResolveOptions): Group[] {
  const groups = new Map<string, Group['members']>();
  const guarded = members.filter(guardOf);
  for (const member of [...guarded, ...members.filter((member) => !guardOf(member))]) {
    const twin = guarded.find(
      (other) =>
        other.traits.server === member.traits.server &&
        other.entry.scope === 'user' &&
        !guardOf(other)?.baselineDir,
    );
    const guard = guardOf(member) ?? (twin && guardOf(twin));
    const key = JSON.stringify([
      member.traits.server,
      guard?.label,
      guard?.baselineDir,
      byName && member.entry.name,
    ]);
    if (!groups.get(key)?.push(member)) groups.set(key, [member]);
  }
  return [...groups.values()].map(groupOf);
}

/** Whether a project's guard names the pin of another server, which `baseline --all` would replace. */
function hasLabelConflict(group: Group, labels: Map<Group, string>, claims: Claim[]): boolean {
  const { fixed, traits } = group;
  const places = traits.map(({ place }) => place);
  const holders = [
    ...[...labels].flatMap(([other, label]) =>
      label === fixed && other.members[0].entry.scope === 'user' ? other.traits : [],
    ),
    ...claims.filter(({ label, place }) => label === fixed && !places.includes(place)),
  ];
  return holders.some((holder) => holder.server !== traits[0].server);
}

function groupOf(members: Group['members']): Group {
  const [first, ...rest] = members;
  const { name, client, file, project, scope, workspace } = first.entry;
  const folder = project ?? (scope === 'project' ? workspace : undefined);
  const where = folder === undefined ? (client ?? basename(file)) : `in ${folder}`;
  return {
    members,
    traits: [first.traits, ...rest.map(({ traits }) => traits)],
    fixed: guardOf(first)?.label,
    preferredLabels: [name, `${name} (${where})`.trim()],
  };
}
