import type { Issue, LintReport } from 'forecall/browser';
import type { JSX } from 'preact';
import type { Source } from '../editor/source.js';
import { RuleLink } from '../rules/book.js';
import { useStrings } from '../strings/index.js';
import { Badge } from '../ui/badge.js';
import { usePaged } from '../ui/paged.js';
import { PlaceButton } from '../ui/place.js';
import { Prose, Revealed } from '../ui/text.js';

/** An issue and the name of its tool. One about the whole server has none. */
export type Finding = Issue & { toolName?: string };
type Group = [Finding, ...Finding[]];

const SEVERITIES = ['critical', 'major', 'minor'] as const;

export function findingsOf({ serverIssues, tools }: LintReport): Finding[] {
  return serverIssues.concat(
    tools.flatMap(({ name, issues }) => issues.map((issue) => ({ ...issue, toolName: name }))),
  );
}

export function bySeverity(a: Issue, b: Issue): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}

function groupBy(findings: Finding[], key: (finding: Finding) => string): Group[] {
  return [...Map.groupBy(findings, key).values()] as Group[];
}

export function Tally({ findings }: { findings: Finding[] }): JSX.Element {
  const strings = useStrings();
  const groups = groupBy(findings.toSorted(bySeverity), ({ severity }) => severity);
  const counts = groups.map((group) =>
    strings.tally(strings.levels[group[0].severity], group.length),
  );
  return <>{counts.join(' · ')}</>;
}

/** One entry for each rule: the worst first, then the commonest. */
export function FindingList({
  findings,
  source,
}: {
  findings: Finding[];
  source: Source;
}): JSX.Element {
  const groups = groupBy(findings.toSorted(bySeverity), ({ code, severity }) => code + severity);
  groups.sort((a, b) => bySeverity(a[0], b[0]) || b.length - a.length);
  return (
    <ul class="entries">
      {groups.map((group) => (
        <RuleEntry key={group[0].code + group[0].severity} group={group} source={source} />
      ))}
    </ul>
  );
}

function RuleEntry({ group, source }: { group: Group; source: Source }): JSX.Element {
  const strings = useStrings();
  const [{ code, severity, category, owasp }] = group;
  // Findings with one message share one copy of it. At first, only a grave security rule shows several.
  const byMessage = (findings: Finding[]) => groupBy(findings, ({ message }) => message);
  const alike = byMessage(group);
  const first =
    category === 'security' && severity !== 'minor' ? 8 : Math.min(3, alike[0]?.length ?? 0);
  const [shown, more] = usePaged(alike.flat(), first);
  return (
    <li class={`entry level-${severity}`}>
      <Badge level={severity} />
      <div>
        <p class="entry-head">
          <RuleLink code={code} />
          {group.length > 1 && <span class="muted">×{strings.number(group.length)}</span>}
          {owasp && <span class="entry-aside">OWASP {owasp}</span>}
        </p>
        {byMessage(shown).map((findings, index, { length }) => (
          <Message group={findings} source={source} more={index === length - 1 ? more : null} />
        ))}
      </div>
    </li>
  );
}

interface MessageProps {
  group: Group;
  source: Source;
  more: JSX.Element | null;
}

/** One message, and every place that it applies to. A click anywhere goes to the first. */
function Message({ group, source, more }: MessageProps): JSX.Element {
  const [{ message, evidence }] = group;
  const [before, after] = aroundEvidence(message, evidence);
  return (
    <div class="finding">
      <p>
        <Prose text={before} />
      </p>
      {evidence && (
        <blockquote class="evidence">
          <Revealed text={evidence} />
        </blockquote>
      )}
      {after && (
        <p>
          <Prose text={after} />
        </p>
      )}
      <div class="places">
        {group.map((place) => (
          <PlaceButton source={source} place={place} name={place.toolName} />
        ))}
        {more}
      </div>
    </div>
  );
}

/** A message that quotes its evidence is parted there, so that the evidence is shown once. */
function aroundEvidence(message: string, evidence?: string): [string, string] {
  const quoted = `\`${evidence}\``;
  const start = evidence ? message.indexOf(quoted) : -1;
  if (start < 0) return [message, ''];
  return [message.slice(0, start), message.slice(start + quoted.length).replace(/^[.。]\s*/, '')];
}
