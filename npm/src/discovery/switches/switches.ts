// What the clients' ways to turn a server off from outside its entry have in common.

import { exists } from '../../files/paths.js';
import { isObject } from '../../mcp/json-text.js';
import type { SettingsScope } from '../../settings/find.js';
import type { ConfigEntry } from '../config/entry.js';
import { plainFile, readConfig } from '../config/read.js';

/** The user turned it off, or refused a project's server, or an allow or deny list rules it out. */
export type Off = 'disabled' | 'rejected' | 'blocked';

export interface Subject extends ConfigEntry {
  /** The config that has the entry, as the client names it. */
  path: string;
  scope: SettingsScope;
}

/** Why the client would not start the entry. Throws if a file that decides it cannot be read. */
export type Switches = (entry: Subject, files: ConfigFiles) => Off | undefined;

export type Table = Record<string, unknown>;

/** Parses each file once, however many entries depend on it. A missing file is empty. */
export class ConfigFiles {
  private readonly tables = new Map<string, Table>();

  read(path: string): Table {
    const table = this.tables.get(path) ?? tableOf(exists(path) && readConfig(plainFile(path)));
    this.tables.set(path, table);
    return table;
  }
}

export const tableOf = (value: unknown): Table => (isObject(value) ? value : {});

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/**
 * The folder whose settings count for the entry. A repository has no say in the servers that the
 * user runs everywhere, or it could keep one from being checked.
 */
export function projectOf({ scope, workspace, project }: Subject): string | undefined {
  return scope === 'project' ? workspace : project;
}

/** `*` stands for any text. A repository may have written the pattern, so this never backtracks. */
export function matchesWildcard(pattern: string, text: string): boolean {
  const [first = '', ...middle] = pattern.split('*');
  const last = middle.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let from = first.length;
  for (const part of middle) {
    const at = text.indexOf(part, from);
    if (at < 0) return false;
    from = at + part.length;
  }
  return text.slice(from).endsWith(last);
}
