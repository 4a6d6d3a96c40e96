import type { CatalogFinding, DriftFinding, Lang, Severity } from '../../generated/core.js';
import { escapeText } from '../../text/escape.js';
import { grouped } from '../../text/numbers.js';
import { shorten } from '../layout.js';
import { type Paint, paragraph, type Screen } from '../screen.js';
import { PIN_STRINGS } from './strings.js';

const SEVERITIES: Severity[] = ['critical', 'high', 'medium', 'low'];
const NAME_WIDTH = 48;
const NAMES_SHOWN = 6;
const MARGIN = 4;

/** One line for each kind of drift. The changes themselves follow in the diff. */
export function renderDrift(screen: Screen, findings: DriftFinding[], lang: Lang): string[] {
  const groups = new Map<string, DriftFinding[]>();
  for (const finding of worstFirst(findings)) {
    const key = `${finding.severity} ${finding.patternId}`;
    if (!groups.get(key)?.push(finding)) groups.set(key, [finding]);
  }
  const lines = [...groups.values()].flatMap((group) => {
    const names = group.slice(0, NAMES_SHOWN).map(({ toolName }) => subject(toolName, lang));
    const rest = group.length - names.length;
    const listed = names.join(', ') + (rest > 0 ? ` ${screen.strings.andMore(rest)}` : '');
    return group
      .slice(0, 1)
      .flatMap((first) => [
        heading(screen, first) + (group.length > 1 ? ` ×${grouped(group.length)}` : ''),
        ...paragraph(screen, listed, MARGIN, screen.colors.cyan),
      ]);
  });
  return titled(screen, PIN_STRINGS[lang].drift, lines);
}

/** Every finding, since whoever accepts them accepts them all. */
export function renderSecurity(screen: Screen, findings: CatalogFinding[], lang: Lang): string[] {
  const { colors } = screen;
  const lines = worstFirst(findings).flatMap((finding) => [
    `${heading(screen, finding)}  ${colors.cyan(subject(finding.toolName, lang))}  ${colors.dim(brief(finding.field))}`,
    ...paragraph(screen, finding.message, MARGIN),
  ]);
  return titled(screen, PIN_STRINGS[lang].security, lines);
}

export function brief(text: string): string {
  return shorten(escapeText(text.slice(0, 1000)), NAME_WIDTH);
}

function subject(toolName: string | null, lang: Lang): string {
  return toolName === null ? PIN_STRINGS[lang].instructions : brief(toolName) || '""';
}

function titled({ colors }: Screen, title: string, lines: string[]): string[] {
  return lines.length > 0 ? [colors.bold(title), ...lines] : [];
}

export function heading(
  { colors }: Screen,
  { severity, patternId }: { severity: Severity; patternId: string },
): string {
  const paints: Record<Severity, Paint> = {
    critical: colors.red,
    high: colors.red,
    medium: colors.yellow,
    low: colors.blue,
  };
  return `  ${paints[severity](severity)}  ${colors.bold(patternId)}`;
}

export function worstFirst<Finding extends { severity: Severity }>(findings: Finding[]): Finding[] {
  return findings.toSorted(
    (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity),
  );
}
