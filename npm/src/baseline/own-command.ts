// How the user can start this copy of Forecall from a shell.
import { accessSync, constants } from 'node:fs';
import { basename, isAbsolute, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { realPath } from '../files/paths.js';

/** The command and the library are bundled into one folder. */
const SCRIPT = fileURLToPath(new URL('cli.cjs', import.meta.url));

/** Never `npx forecall`, which would fetch another package of that name. */
export function ownCommand(script = SCRIPT): string[] {
  const isWindows = process.platform === 'win32';
  const folder = folderOnPath(isWindows ? 'forecall.cmd' : 'forecall');
  // npm installs a link to the script, or on Windows a batch file beside its `node_modules`.
  const installed = isWindows ? 'node_modules/forecall/dist/cli.cjs' : 'forecall';
  if (folder && realPath(join(folder, installed)) === realPath(script)) return ['forecall'];

  if (!folderOnPath(isWindows ? 'node.exe' : 'node')) return [process.execPath, script];
  return !isWindows && isExecutable(script) ? [script] : ['node', script];
}

/** npx and npm scripts put `node_modules/.bin` on PATH for one run only, so it does not count. */
function folderOnPath(program: string): string | undefined {
  return (process.env.PATH ?? '')
    .split(process.platform === 'win32' ? ';' : ':')
    .filter((folder) => isAbsolute(folder) && basename(folder) !== '.bin')
    .find((folder) => isExecutable(join(folder, program)));
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
