// Which baseline a target belongs to.
import { existsSync } from 'node:fs';
import { basename, isAbsolute, normalize, relative, resolve, sep } from 'node:path';
import { describeTarget } from '../connect/secrets/describe.js';
import type { FileTarget, StdioTarget, Target } from '../connect/target.js';
import type { SettingsScope } from '../settings/find.js';

/** Programs that find what to run in the working directory, unless they are given a full path. */
const RUNS_FROM_DIRECTORY =
  /^(node|tsx|deno|bun|npm|pnpm|yarn|python[\d.]*|py|uv|poetry|pipenv|ruby|bundle|php|java|mvn|gradle|dotnet|go|cargo|make|just|(ba|z)?sh|pwsh|powershell)(\.exe|\.cmd)?$/i;
const RELATIVE_PATH =
  /^\.\.?([/\\]|$)|^[\w-][\w./\\-]*\.([cm]?[jt]s|py|rb|php|jar|dll|sh|json|toml|ya?ml)$/;

/** The label that a target has without `--label`. Standard input has none. `from` is where Forecall runs. */
export function defaultLabel(
  target: Target | FileTarget,
  scope: SettingsScope,
  from = '.',
): string | undefined {
  if (target.kind === 'file') {
    if (target.path === '-') return undefined;
    return portable(scope === 'user' ? resolve(target.path) : normalize(target.path));
  }
  if (target.name !== undefined) return target.name;
  const directory = target.kind === 'stdio' ? directoryOf(target, scope, from) : '';
  return directory
    ? `${describeTarget(target)} (in ${portable(directory)})`
    : describeTarget(target);
}

/** The label that GuardBee would have hashed. It may hold a secret: never show or store it. */
export function guardbeeLabel(target: Target | FileTarget, stdio?: string): string {
  if (target.kind === 'file') return target.path;
  if (target.name !== undefined) return target.name;
  return target.kind === 'url' ? target.url : (stdio ?? [target.command, ...target.args].join(' '));
}

/** A project's store is shared between machines, so there the directory is a relative one. */
function directoryOf(target: StdioTarget, scope: SettingsScope, from: string): string {
  const directory = resolve(from, target.cwd ?? '.');
  if (scope === 'project') return relative(from, directory);
  return target.cwd !== undefined || isRelative(target, from) ? directory : '';
}

/** Whether the same words could start another server from another directory. */
function isRelative({ command, args }: StdioTarget, from: string): boolean {
  if (!isAbsolute(command) && basename(command) !== command) return true;
  const values = args.map((arg) => arg.replace(/^--?[\w-]+=/, ''));
  if (
    values.some(
      (value) =>
        !isAbsolute(value) &&
        (RELATIVE_PATH.test(value) || (value !== '' && existsSync(resolve(from, value)))),
    )
  ) {
    return true;
  }
  // Only the first operand says what to run: in `npm start /data`, the full path is mere data.
  const [operand = ''] = args.filter((arg) => !arg.startsWith('-'));
  return RUNS_FROM_DIRECTORY.test(basename(command)) && !isAbsolute(operand);
}

function portable(path: string): string {
  return path.replaceAll(sep, '/');
}
