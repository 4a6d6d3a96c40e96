import type { AppliedSettings, LintReport } from '../generated/core.js';
import { paragraph, type Screen } from './screen.js';

export type Ignored = Pick<LintReport, 'ignoredCount' | 'ignoredSecurityCount'>;

/** One phrase that admits what a settings file kept out of the report, or none. */
export function ignoredSummary({ strings }: Screen, ignored: Ignored, file?: string): string[] {
  const { ignoredCount: count, ignoredSecurityCount: security } = ignored;
  return count === 0 || file === undefined ? [] : [strings.ignored(count, security, file)];
}

/** How the settings changed a result, or nothing if they did not. */
export function renderSettings(screen: Screen, applied?: AppliedSettings): string[] {
  if (!applied) return [];
  const { yellow, dim } = screen.colors;
  return paragraph(screen, applied.message, 0, applied.affectsSecurity ? yellow : dim);
}
