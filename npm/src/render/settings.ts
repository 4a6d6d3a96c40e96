import type { LintReport } from '../generated/core.js';
import { paragraph, type Screen } from './screen.js';

export type Ignored = Pick<LintReport, 'ignoredCount' | 'ignoredSecurityCount'>;

/** One phrase that admits what a settings file kept out of the report, or none. */
export function ignoredSummary({ strings }: Screen, ignored: Ignored, file?: string): string[] {
  const { ignoredCount: count, ignoredSecurityCount: security } = ignored;
  return count === 0 || file === undefined ? [] : [strings.ignored(count, security, file)];
}

export function renderIgnored(screen: Screen, ignored: Ignored, file?: string): string[] {
  const paint = ignored.ignoredSecurityCount > 0 ? screen.colors.yellow : screen.colors.dim;
  return ignoredSummary(screen, ignored, file).flatMap((text) => paragraph(screen, text, 0, paint));
}
