import { existsSync } from 'node:fs';
import type { DiscoveredEntry } from './entries.js';
import { type OffReason, tableOf } from './switches/switches.js';

/** Why a server is not to be started. */
export type SkipReason = OffReason | 'untrusted' | 'sandboxed' | 'extension' | 'project_gone';

/** Why the client itself would not start the entry, or does so in a way that Forecall cannot. */
export function skipReason(entry: DiscoveredEntry): SkipReason | undefined {
  if (entry.project !== undefined && !existsSync(entry.project)) return 'project_gone';
  const fields = tableOf(entry.fields);
  if (fields.disabled === true || fields.enabled === false) return 'disabled';
  if (entry.off) return entry.off;
  if (fields.command && fields.sandboxEnabled) return 'sandboxed';
  const isExtension = 'settings' in fields || fields.source === 'extension';
  return isExtension && !fields.command && !fields.url ? 'extension' : undefined;
}
