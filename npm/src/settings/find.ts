import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { isLink } from '../files/paths.js';
import { foldersUpwards } from '../files/repository.js';

const FILE_NAME = 'forecall.config.json';

/**
 * `project` is the nearest file at or above the working directory, within its repository. `user` is
 * for commands on the user's own store: it ignores the working directory, so that a cloned
 * repository cannot change how the user's servers are judged.
 */
export type SettingsScope = 'project' | 'user';

export function findSettings(scope: SettingsScope): string | undefined {
  const folders = scope === 'user' ? [join(configHome(), 'forecall')] : foldersUpwards();
  return folders.map((folder) => join(folder, FILE_NAME)).find(isPresent);
}

/** A relative value would lead back into the working directory, so it does not count. */
function configHome(): string {
  const chosen = process.env[process.platform === 'win32' ? 'APPDATA' : 'XDG_CONFIG_HOME'];
  return chosen && isAbsolute(chosen) ? chosen : join(homedir(), '.config');
}

/** A broken link counts, so that it is reported instead of silently disabling the gates. */
function isPresent(path: string): boolean {
  return existsSync(path) || isLink(path);
}
