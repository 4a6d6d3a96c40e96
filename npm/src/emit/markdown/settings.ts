import type { AppliedSettings } from '../../generated/core.js';
import type { Screen } from '../screen.js';
import { remark } from './text.js';

/** How the settings changed a result, or nothing if they did not. */
export function settingsMarkdown({ strings }: Screen, applied?: AppliedSettings): string[] {
  return applied ? remark(strings.note, applied.message) : [];
}
