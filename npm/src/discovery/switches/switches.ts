// A switch is a client's setting that turns a server off from outside its entry. These are the shared parts.

import { exists } from '../../files/paths.js';
import type { SettingsScope } from '../../settings/find.js';
import type { ConfigEntry } from '../config/entry.js';
import { plainFile, readConfig } from '../config/read.js';
import { type Table, tableOf } from '../config/table.js';

/** The user turned it off, or refused a project's server, or an allow or deny list rules it out. */
export type OffReason = 'disabled' | 'rejected' | 'blocked';

export interface SwitchedEntry extends ConfigEntry {
  /** The config that has the entry, as the client names it. */
  path: string;
  scope: SettingsScope;
  /** The id of the plugin that brings it. */
  plugin?: string;
}

/** Why the client would not start the entry. Throws if a file that decides it cannot be read. */
export type Switches = (entry: SwitchedEntry, files: ConfigFiles) => OffReason | undefined;

/** Parses each file once, however many entries depend on it. A missing file is empty. */
export class ConfigFiles {
  private readonly tables = new Map<string, Table>();

  read(path: string): Table {
    const table = this.tables.get(path) ?? tableOf(exists(path) && readConfig(plainFile(path)));
    this.tables.set(path, table);
    return table;
  }

  /** For a file that is also read as a config, where its error is reported. */
  readOrEmpty(path: string): Table {
    try {
      return this.read(path);
    } catch {
      return {};
    }
  }
}

/**
 * The folder whose settings count for the entry. A project's settings never apply to the user's own
 * servers, or a repository could keep one from being checked.
 */
export function projectOf({ scope, workspace, project }: SwitchedEntry): string | undefined {
  return scope === 'project' ? workspace : project;
}
