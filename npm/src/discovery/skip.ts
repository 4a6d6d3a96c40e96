import { existsSync } from 'node:fs';
import { type Table, tableOf } from './config/table.js';
import type { DiscoveredEntry } from './entries.js';
import type { OffReason } from './switches/switches.js';

/** Why a server is not to be started. */
export type SkipReason =
  OffReason | 'untrusted' | 'sandboxed' | 'extension' | 'project_gone' | 'unsupported' | 'settings';

/** Why the client itself would not start the entry, or does so in a way that Forecall cannot. */
export function skipReason(entry: DiscoveredEntry): SkipReason | undefined {
  if (entry.project !== undefined && !existsSync(entry.project)) return 'project_gone';
  const fields = tableOf(entry.fields);
  if (fields.disabled === true || fields.enabled === false) return 'disabled';
  if (entry.off) return entry.off;
  if (fields.command && fields.sandboxEnabled) return 'sandboxed';
  if (isUnsupported(fields)) return 'unsupported';
  const isExtension = 'settings' in fields || fields.source === 'extension';
  return isExtension && !fields.command && !fields.url ? 'extension' : undefined;
}

/** A transport that Forecall lacks, a placeholder for a URL, or a server that the client builds itself. */
function isUnsupported({ type, command, url, uses }: Table): boolean {
  if (command && !url) return false;
  const isSocket = /^\s*(wss?|unix|pipe):/i.test(String(url));
  return isSocket || url === '' || type === 'ws' || type === 'inline_python' || uses !== undefined;
}
