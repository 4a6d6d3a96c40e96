import type { AppliedSettings } from '../generated/core.js';
import { paragraph, type Screen } from './screen.js';

/** How the settings changed a result, or nothing if they did not. */
export function renderSettings(screen: Screen, applied?: AppliedSettings): string[] {
  if (!applied) return [];
  const { yellow, dim } = screen.colors;
  return paragraph(screen, applied.message, 0, applied.affectsSecurity ? yellow : dim);
}
