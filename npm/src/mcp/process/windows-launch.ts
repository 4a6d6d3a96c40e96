import { statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { Failure } from '../errors.js';
import { publicCommand } from '../secrets/describe.js';
import type { StdioTarget } from '../types.js';

const DEFAULT_PATHEXT = '.COM;.EXE;.BAT;.CMD';

/**
 * The program to start and its environment. Windows would look for a bare name in the working
 * directory before PATH, and so run a cloned repository's `npx.cmd`. Here only a directory that the
 * target names is searched, and after PATH.
 */
export function windowsLaunch(
  target: StdioTarget,
  inherited: NodeJS.ProcessEnv,
): { command: string; env: NodeJS.ProcessEnv } {
  const { command, cwd } = target;
  // The same rule for `cmd /c npx`, and for the programs that a script runs.
  const rule = cwd === undefined ? { NoDefaultCurrentDirectoryInExePath: '1' } : {};
  // Names ignore case, and of `PATH` and `Path`, `spawn` would keep the first.
  const variables = new Map(
    [inherited, rule, target.env ?? {}]
      .flatMap((layer) => Object.entries(layer))
      .map(([name, value]) => [name.toUpperCase(), [name, value] as const]),
  );
  const env = Object.fromEntries(variables.values());
  if (/[\\/]/.test(command)) return { command, env };

  const variable = (name: string) => variables.get(name)?.[1];
  const directories = (variable('PATH') ?? '')
    .replaceAll('"', '')
    .split(delimiter)
    .filter(isAbsolute);
  const paths = directories.map((directory) => join(directory, command));
  const extensions = (variable('PATHEXT') ?? DEFAULT_PATHEXT).split(';');
  const withExtensions = paths.flatMap((path) => extensions.map((extension) => path + extension));
  const found = [...withExtensions, ...paths].find(isFile);
  if (found !== undefined || cwd !== undefined) return { command: found ?? command, env };
  throw new Failure({ code: 'command_not_found', command: publicCommand(target)[0] ?? '' });
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch (error) {
    // An app execution alias, such as the Store's `python.exe`, can be run but not examined.
    return (error as NodeJS.ErrnoException).code === 'EACCES' && path.includes('WindowsApps');
  }
}
