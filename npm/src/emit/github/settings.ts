import type { AppliedSettings } from '../../generated/core.js';
import type { Annotation } from './annotation.js';

/** How the settings changed a result, or nothing if they did not. */
export function annotateSettings(title: string, applied?: AppliedSettings): Annotation[] {
  if (!applied) return [];
  const level = applied.affectsSecurity ? 'warning' : 'notice';
  return [{ level, title, message: applied.message }];
}
