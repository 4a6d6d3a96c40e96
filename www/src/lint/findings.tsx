import type { Diagnostic, LintSeverity } from 'forecall/browser';
import type { JSX } from 'preact';
import type { Editor } from '../editor/editor.js';
import { RuleLink } from '../rules/context.js';
import { useStrings } from '../strings/index.js';
import { Badge } from '../ui/badge.js';
import { LocationButton } from '../ui/location.js';
import { MessageText, splitBefore } from '../ui/message.js';
import { usePaged } from '../ui/paged.js';
import { EscapedText, Prose } from '../ui/text.js';

type Group = [Diagnostic, ...Diagnostic[]];

/** The page shows the three severities that `lint` prints. */
const LINT_SEVERITIES: Record<Diagnostic['severity'], LintSeverity> = {
  critical: 'critical',
  high: 'major',
  medium: 'minor',
  low: 'minor',
};
const WORST_FIRST: LintSeverity[] = ['critical', 'major', 'minor'];

export function severityOf({ severity }: Diagnostic): LintSeverity {
  return LINT_SEVERITIES[severity];
}

export function bySeverity(a: Diagnostic, b: Diagnostic): number {
  return WORST_FIRST.indexOf(severityOf(a)) - WORST_FIRST.indexOf(severityOf(b));
}

function groupBy(findings: Diagnostic[], key: (finding: Diagnostic) => string): Group[] {
  return [...Map.groupBy(findings, key).values()] as Group[];
}

export function SeverityCounts({ findings }: { findings: Diagnostic[] }): JSX.Element {
  const strings = useStrings();
  const groups = groupBy(findings.toSorted(bySeverity), severityOf);
  const counts = groups.map((group) =>
    strings.tally(strings.levels[severityOf(group[0])], group.length),
  );
  return <>{counts.join(' · ')}</>;
}

/** One entry for each rule: the worst first, then the commonest. */
export function FindingList({
  findings,
  editor,
}: {
  findings: Diagnostic[];
  editor: Editor;
}): JSX.Element {
  const groups = groupBy(
    findings.toSorted(bySeverity),
    (finding) => finding.code + severityOf(finding),
  );
  groups.sort((a, b) => bySeverity(a[0], b[0]) || b.length - a.length);
  return (
    <ul class="entries">
      {groups.map((group) => (
        <RuleEntry key={group[0].code + severityOf(group[0])} group={group} editor={editor} />
      ))}
    </ul>
  );
}

function RuleEntry({ group, editor }: { group: Group; editor: Editor }): JSX.Element {
  const strings = useStrings();
  const [{ code, category, details }] = group;
  const severity = severityOf(group[0]);
  // Findings with the same message share it. Only a serious security rule shows several messages unasked.
  const byMessage = (findings: Diagnostic[]) => groupBy(findings, ({ message }) => message.text);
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
          {details.owasp && <span class="entry-aside">OWASP {details.owasp}</span>}
        </p>
        {byMessage(shown).map((findings, index, { length }) => (
          <Finding group={findings} editor={editor} more={index === length - 1 ? more : null} />
        ))}
      </div>
    </li>
  );
}

interface FindingProps {
  group: Group;
  editor: Editor;
  more: JSX.Element | null;
}

/** One message, and every place that it applies to. A click anywhere goes to the first. */
function Finding({ group, editor, more }: FindingProps): JSX.Element {
  const [{ message, fix }] = group;
  const blocks = splitBefore(message.parts, (...pair) =>
    pair.some(({ kind }) => kind === 'evidence'),
  );
  return (
    <div class="finding">
      {blocks.map((parts) =>
        parts[0].kind === 'evidence' ? (
          <blockquote class="evidence">
            <EscapedText text={parts[0].text} />
          </blockquote>
        ) : (
          <p>
            <MessageText parts={parts} />
          </p>
        ),
      )}
      <p>
        <Prose text={fix} />
      </p>
      <div class="places">
        {group.map(({ location, item }) => (
          <LocationButton
            editor={editor}
            location={location}
            name={'name' in item ? item.name : undefined}
          />
        ))}
        {more}
      </div>
    </div>
  );
}
