import type { CatalogFinding, DriftFinding, Lang, Severity } from '../../generated/core.js';
import { STRINGS } from '../../locales/index.js';
import { grouped } from '../../text/numbers.js';
import { groupBy } from '../group.js';
import { excerpt } from '../layout.js';
import { paragraph, type Screen } from '../screen.js';
import { severityPaint, worstFirst } from '../severity.js';

const NAME_WIDTH = 48;
const NAMES_SHOWN = 6;
const MARGIN = 4;

/** One line for each kind of drift. The changes themselves follow in the diff. */
export function renderDrift(screen: Screen, findings: DriftFinding[], lang: Lang): string[] {
  const kindOf = ({ severity, patternId }: DriftFinding) => `${severity} ${patternId}`;
  const lines = groupBy(worstFirst(findings), kindOf).flatMap((group) => {
    const names = group.slice(0, NAMES_SHOWN).map(({ toolName }) => subject(toolName, lang));
    const rest = group.length - names.length;
    const listed = names.join(', ') + (rest > 0 ? ` ${screen.strings.andMore(rest)}` : '');
    return [
      heading(screen, group[0]) + (group.length > 1 ? ` ×${grouped(group.length)}` : ''),
      ...paragraph(screen, listed, MARGIN, screen.colors.cyan),
    ];
  });
  return titled(screen, STRINGS[lang].baseline.drift, lines);
}

/** Every finding, since whoever accepts them accepts them all. */
export function renderSecurity(screen: Screen, findings: CatalogFinding[], lang: Lang): string[] {
  const { colors } = screen;
  const lines = worstFirst(findings).flatMap((finding) => [
    `${heading(screen, finding)}  ${colors.cyan(subject(finding.toolName, lang))}  ${colors.dim(brief(finding.field))}`,
    ...paragraph(screen, finding.message, MARGIN),
  ]);
  return titled(screen, STRINGS[lang].baseline.security, lines);
}

export function brief(text: string): string {
  return excerpt(text, NAME_WIDTH);
}

function subject(toolName: string | null, lang: Lang): string {
  return toolName === null ? STRINGS[lang].baseline.instructions : brief(toolName) || '""';
}

function titled({ colors }: Screen, title: string, lines: string[]): string[] {
  return lines.length > 0 ? [colors.bold(title), ...lines] : [];
}

export function heading(
  screen: Screen,
  { severity, patternId }: { severity: Severity; patternId: string },
): string {
  return `  ${severityPaint(screen, severity)(severity)}  ${screen.colors.bold(patternId)}`;
}
