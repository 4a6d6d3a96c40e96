import { lstatSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';

const FILE_NAME = 'forecall.config.json';

/**
 * `project` is the nearest file at or above the working directory. `user` is for commands that work
 * on the user's own store: it never looks there, so that a cloned repository has no say.
 */
export type SettingsScope = 'project' | 'user';

export function findSettings(scope: SettingsScope): string | undefined {
  const folders = scope === 'user' ? [join(configHome(), 'forecall')] : ancestors(process.cwd());
  return folders.map((folder) => join(folder, FILE_NAME)).find(exists);
}

function ancestors(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestors(parent)];
}

/** A relative value would lead back into the working directory, so it does not count. */
function configHome(): string {
  const chosen = process.env[process.platform === 'win32' ? 'APPDATA' : 'XDG_CONFIG_HOME'];
  return chosen && isAbsolute(chosen) ? chosen : join(homedir(), '.config');
}

/** A broken link is found too, and then reported: gates must not vanish in silence. */
function exists(path: string): boolean {
  try {
    lstatSync(path);
    return true;
  } catch {
    return false;
  }
}
