// The label that a target gets, and what a stored label says about its target.
import { existsSync } from 'node:fs';
import { basename, isAbsolute, normalize, relative, resolve, sep } from 'node:path';
import { isUrl } from '../mcp/http-syntax.js';
import { describeTarget, describeTyped } from '../mcp/secrets/describe.js';
import { runnerNamed } from '../mcp/secrets/runners.js';
import type { FileTarget, StdioTarget, Target } from '../mcp/types.js';
import { findProject, findProjectStore } from './find.js';
import { shellWords } from './invocation.js';
import type { Store } from './store.js';

/** Programs that find what to run in the working directory, unless they are given a full path. */
const RUNS_FROM_DIRECTORY =
  /^(node|tsx|deno|bun|npm|pnpm|yarn|python[\d.]*|py|uv|poetry|pipenv|ruby|bundle|php|java|mvn|gradle|dotnet|go|cargo|make|just|(ba|z)?sh|pwsh|powershell)(\.exe|\.cmd)?$/i;
const RELATIVE_PATH =
  /^\.\.?([/\\]|$)|^[\w-][\w./\\-]*\.([cm]?[jt]s|py|rb|php|jar|dll|sh|json|toml|ya?ml)$/;

/** Where a target's relative paths start, and where a label's do. */
export interface Origin {
  /** Where Forecall runs. */
  from: string;
  /** A project's store is shared between machines, so its labels are relative to this folder. */
  root?: string;
}

export function originOf({ scope, directory }: Store): Origin {
  const from = process.cwd();
  if (scope === 'user') return { from };
  return { from, root: resolve(directory) === resolve(findProjectStore()) ? findProject() : from };
}

/** The label that a target has without `--label`. Standard input has none. */
export function defaultLabel(target: Target | FileTarget, origin: Origin): string | undefined {
  if (target.kind === 'file') {
    const { path } = target;
    if (path === '-') return undefined;
    return isAbsolute(path) ? portable(normalize(path)) : labelPath(path, origin);
  }
  if (target.name !== undefined) return target.name;
  const namesDirectory =
    target.kind === 'stdio' && (target.cwd !== undefined || isRelative(target, origin.from));
  const directory = namesDirectory ? labelPath(target.cwd ?? '.', origin) : '';
  const description = describeTarget(target, origin.from);
  return directory ? `${description} (in ${directory})` : description;
}

/** The label that an entry's command or URL would have if it were typed in the entry's directory. */
export function typedLabel(target: Target, { from, root }: Origin): string | undefined {
  if (target.kind === 'url') return describeTarget(target);
  const typed = { ...target, name: undefined, cwd: undefined };
  return defaultLabel(typed, { from: resolve(from, target.cwd ?? '.'), root });
}

/** The label that GuardBee would have hashed. It may hold a secret: never show or store it. */
export function guardbeeLabel(target: Target | FileTarget, stdio?: string): string {
  if (target.kind === 'file') return target.path;
  if (target.name !== undefined) return target.name;
  return target.kind === 'url' ? target.url : (stdio ?? [target.command, ...target.args].join(' '));
}

/** Splits a default label into its parts. A label that the user chose is parsed as a command too. */
export function parseLabel(label: string): { words: string[]; directory?: string } {
  if (isUrl(label)) return { words: [label] };
  const [, command = label, directory] = /^(.*?) \(in (.*)\)$/s.exec(label) ?? [];
  return { words: shellWords(command) ?? [command], directory };
}

/** A stored default label as it may be shown. An earlier release may have left a secret in it. */
export function redactLabel(label: string, { from, root = from }: Origin): string {
  if (isUrl(label)) return describeTyped(label);
  if (existsSync(resolve(root, label))) return label;
  const { words, directory } = parseLabel(label);
  const [command = '', ...args] = words;
  const description = describeTarget({ kind: 'stdio', command, args, cwd: directory }, root);
  return directory === undefined ? description : `${description} (in ${directory})`;
}

/** As `redactLabel`, but a label that looks like a name is shown unchanged. */
export function displayLabel(label: string, origin: Origin): string {
  const [program = '', ...args] = parseLabel(label).words;
  const isProgram = runnerNamed(program) !== undefined || /[/\\]/.test(program);
  const isCommand = args.some((arg) => isProgram || /^--?[a-z]|=|:\/\//i.test(arg));
  return isCommand || isUrl(label) ? redactLabel(label, origin) : label;
}

/** A path as a label has it: from the project's root, or in full in the user's store. */
export function labelPath(path: string, { from, root }: Origin): string {
  const full = resolve(from, path);
  return portable(root === undefined ? full : relative(root, full));
}

export function runsFromDirectory(program: string): boolean {
  return RUNS_FROM_DIRECTORY.test(basename(program));
}

export function isRelativePath(word: string, directory: string): boolean {
  if (word === '' || isAbsolute(word)) return false;
  return RELATIVE_PATH.test(word) || existsSync(resolve(directory, word));
}

/** Whether the same words could start another server from another directory. */
function isRelative({ command, args }: StdioTarget, from: string): boolean {
  if (!isAbsolute(command) && basename(command) !== command) return true;
  if (args.some((arg) => isRelativePath(arg.replace(/^--?[\w-]+=/, ''), from))) return true;
  // Only the first operand says what to run: in `npm start /data`, the full path is only an argument.
  const [operand = ''] = args.filter((arg) => !arg.startsWith('-'));
  return runsFromDirectory(command) && !isAbsolute(operand);
}

function portable(path: string): string {
  return path.replaceAll(sep, '/');
}
