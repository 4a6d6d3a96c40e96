import type { Issue } from '../../generated/core.js';
import { grouped } from '../../text/numbers.js';
import { groupBy } from '../group.js';
import { excerpt, indent, widthOf } from '../layout.js';
import { location, paragraph, type Screen } from '../screen.js';
import { bySeverity, SEVERITIES, severityPaint, worstFirst } from '../severity.js';

/** An issue and the name of its tool. One about the whole server has none. */
export type Finding = Issue & { toolName?: string };
type Group = [Finding, ...Finding[]];

const MARGIN = 4;
const MAX_NAME_WIDTH = 48;
const MAX_OTHER_PLACES = 3;
const MAX_SECURITY_FINDINGS = 5;

interface View {
  file: string;
  /** Show every finding, not just the first of each kind. */
  verbose: boolean;
}

export function findingList(screen: Screen, findings: Finding[], view: View): string[] {
  const { colors, strings } = screen;
  if (findings.length === 0) return [colors.green(strings.noFindings)];
  const renderGroup = view.verbose ? wholeGroup : briefGroup;
  return [
    `${colors.bold(strings.findings)}  ${tally(screen, findings)}`,
    ...groupByRule(findings).flatMap((group) => renderGroup(screen, group, view.file)),
  ];
}

/** Security findings, each with its own evidence. Unless it is verbose, only the worst few. */
export function securityList(screen: Screen, findings: Finding[], view: View): string[] {
  const { colors, strings } = screen;
  if (findings.length === 0) return [];
  const ranked = worstFirst(findings);
  const shown = view.verbose ? ranked : ranked.slice(0, MAX_SECURITY_FINDINGS);
  return [
    `${colors.bold(strings.security.heading)}  ${tally(screen, findings)}`,
    ...shown.flatMap((finding) => [
      ...heading(screen, finding, view.file, 1),
      ...paragraph(screen, finding.message, MARGIN),
      ...grounds(screen, finding),
    ]),
    ...otherPlaces(screen, ranked.slice(shown.length)),
  ];
}

/** How sure a security finding is, how it is filed, and what an `ignore` entry for it needs. */
function grounds(screen: Screen, { confidence, owasp, fingerprint }: Finding): string[] {
  if (!confidence || !owasp || !fingerprint) return [];
  const text = `${screen.strings.security.confidence[confidence]} · OWASP ${owasp} · fingerprint ${fingerprint}`;
  return paragraph(screen, text, MARGIN, screen.colors.dim);
}

/** The security findings, and the others. */
export function splitOffSecurity(findings: Finding[]): [Finding[], Finding[]] {
  const isSecurity = ({ category }: Finding) => category === 'security';
  return [findings.filter(isSecurity), findings.filter((finding) => !isSecurity(finding))];
}

export function needsVerbose(security: Finding[], others: Finding[]): boolean {
  return security.length > MAX_SECURITY_FINDINGS || groupByRule(others).length < others.length;
}

export function tally(screen: Screen, findings: Finding[]): string {
  return SEVERITIES.flatMap((severity) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count > 0 ? severityPaint(screen, severity)(`${grouped(count)} ${severity}`) : [];
  }).join(', ');
}

/** One group for each code, worst first, then commonest first. A group starts with its worst. */
export function groupByRule(findings: Finding[]): Group[] {
  const groups = groupBy(worstFirst(findings), ({ code }) => code);
  return groups.sort((a, b) => bySeverity(a[0], b[0]) || b.length - a.length);
}

function briefGroup(screen: Screen, group: Group, file: string): string[] {
  const [first, ...others] = group;
  return [
    ...heading(screen, first, file, group.length),
    ...paragraph(screen, first.message, MARGIN),
    ...otherPlaces(screen, others),
  ];
}

/** Findings in a row that share a message list their places above one copy of it. */
function wholeGroup(screen: Screen, group: Group, file: string): string[] {
  return group.flatMap((finding, index) => {
    const sharesMessage = group[index + 1]?.message === finding.message;
    const message = sharesMessage ? [] : paragraph(screen, finding.message, MARGIN);
    return [...heading(screen, finding, file, 1), ...message];
  });
}

/** Severity, code, tool and place: on one line if they fit, since a place must not be cut. */
function heading(screen: Screen, finding: Finding, file: string, count: number): string[] {
  const { colors } = screen;
  const { severity, code, toolName } = finding;
  const parts = [
    { text: severity, paint: severityPaint(screen, severity) },
    { text: count > 1 ? `${code} ×${grouped(count)}` : code, paint: colors.bold },
    { text: shownName(screen, toolName), paint: colors.cyan },
    { text: location(file, finding), paint: colors.dim },
  ].filter(({ text }) => text !== '');

  const lines: string[] = [];
  let [line, used] = ['', 0];
  for (const { text, paint } of parts) {
    if (line && used + 2 + widthOf(text) > screen.width) {
      lines.push(line);
      [line, used] = [' '.repeat(MARGIN - 2), MARGIN - 2];
    }
    line += `  ${paint(text)}`;
    used += 2 + widthOf(text);
  }
  return [...lines, line];
}

/** As many further places as fit on one line, and a count of the rest. */
function otherPlaces(screen: Screen, others: Finding[]): string[] {
  if (others.length === 0) return [];
  const { strings } = screen;
  const places = others
    .slice(0, MAX_OTHER_PLACES)
    .map(({ toolName, line, column }) => `${shownName(screen, toolName)} ${line}:${column}`.trim());
  const summary = () => {
    const rest = others.length - places.length;
    const listed = places.length > 0 ? `${strings.also} ${places.join(', ')}` : '';
    return `${listed} ${rest > 0 ? strings.andMore(rest) : ''}`.trim();
  };
  while (places.length > 0 && widthOf(summary()) > screen.width - MARGIN) places.pop();
  return indent([screen.colors.dim(summary())], MARGIN);
}

function shownName(screen: Screen, name = ''): string {
  return excerpt(name, Math.min(MAX_NAME_WIDTH, screen.width - MARGIN));
}
