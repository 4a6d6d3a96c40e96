// `lint` shows critical, major and minor; `check` shows critical, high, medium and low.
import type { LintSeverity, Severity } from '../generated/core.js';
import type { Paint, RenderContext } from './context.js';

type Rated = { severity: LintSeverity | Severity };

/** Worst first, each with its colour. */
const COLORS = {
  critical: 'red',
  high: 'red',
  major: 'yellow',
  medium: 'yellow',
  minor: 'blue',
  low: 'blue',
} as const satisfies Record<Rated['severity'], string>;

export const SEVERITIES = Object.keys(COLORS) as Rated['severity'][];

export function severityPaint({ colors }: RenderContext, severity: Rated['severity']): Paint {
  return colors[COLORS[severity]];
}

export function bySeverity(a: Rated, b: Rated): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}

export function worstFirst<Finding extends Rated>(findings: Finding[]): Finding[] {
  return findings.toSorted(bySeverity);
}
