import type { LintReport } from '../generated/core.js';
import { paragraph, type Screen } from './screen.js';

export type Ignored = Pick<LintReport, 'ignoredCount' | 'ignoredSecurityCount'>;

/** Admits what a settings file kept out of the report, and loudly if security findings are among it. */
export function renderIgnored(screen: Screen, ignored: Ignored, file?: string): string[] {
  const { ignoredCount: count, ignoredSecurityCount: security } = ignored;
  if (count === 0 || file === undefined) return [];
  const { colors, strings } = screen;
  const paint = security > 0 ? colors.yellow : colors.dim;
  return paragraph(screen, strings.ignored(count, security, file), 0, paint);
}
