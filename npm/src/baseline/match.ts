// Finds the stored label that names a target, whatever its version, its secrets or its folder.
import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { foldersToRepositoryRoot } from '../files/repository.js';
import { isUrl } from '../mcp/http-syntax.js';
import { addressOf, describeTarget, publicCommand } from '../mcp/secrets/describe.js';
import { HIDDEN } from '../mcp/secrets/locate.js';
import type { FileTarget, StdioTarget, Target } from '../mcp/types.js';
import { readInvocation, type Word } from './invocation.js';
import { isRelativePath, labelPath, type Origin, parseLabel, runsFromDirectory } from './label.js';
import { mayBeSame } from './wildcard.js';

/** A folder with one of these is a project of its own to `npm start`, `uv run` and the like. */
const MANIFESTS = ['package.json', 'deno.json', 'pyproject.toml', 'go.mod', 'Cargo.toml'];

/** How well a label matches a target, as numbers to compare in order. Undefined if it does not match. */
type Rank = number[] | undefined;

/** The label that matches the target. If several do, the most specific, then the highest version. */
export function matchLabel(
  target: Target | FileTarget,
  labels: string[],
  origin: Origin,
): string | undefined {
  const rankOf = rankerFor(target, origin);
  const ranked = labels.flatMap((label) => {
    const rank = rankOf(label);
    return rank ? [{ label, rank }] : [];
  });
  const compare = (a: number[], b: number[]) =>
    a.map((value, index) => value - (b[index] ?? 0)).find(Boolean);
  return ranked
    .sort(
      (a, b) => compare(a.rank, b.rank) ?? a.label.localeCompare(b.label, 'en', { numeric: true }),
    )
    .at(-1)?.label;
}

/** As `matchLabel`, for a target of which only the default label is known. */
export function matchDefaultLabel(
  label: string,
  labels: string[],
  { from, root }: Origin,
): string | undefined {
  if (labels.length === 0) return undefined;
  const { words, directory: cwd } = parseLabel(label);
  const [command = '', ...args] = words;
  const target: Target =
    isUrl(label) && URL.canParse(label)
      ? { kind: 'url', url: label, headers: {} }
      : { kind: 'stdio', command, args, cwd };
  return matchLabel(target, labels, { from: root ?? from, root });
}

/**
 * For a label with a package in it, a test for the stored labels that hide that package's name.
 * Such a baseline may belong to another package, so it is compared with and never replaced.
 */
export function hiddenPackageTest(label: string): ((stored: string) => boolean) | undefined {
  const { words } = readInvocation(parseLabel(label).words);
  if (!words.some(({ registry }) => registry)) return undefined;
  return (stored) => {
    const others = readInvocation(parseLabel(stored).words).words;
    return (
      others.some(isHiddenPackage) &&
      pairwise(others, words, (other, word) =>
        word.registry && other.text === HIDDEN
          ? mayHaveBeenHidden(word)
          : mayBeSame(other.text, word.text),
      )
    );
  };
}

/**
 * What a target runs, as one text without versions, flags or secrets. It stays the same through
 * most edits of a config's entry.
 */
export function programOf(target: Target, origin: Origin): string {
  if (target.kind === 'url') return addressOf(target.url, target.secrets);
  const directory = resolve(origin.from, target.cwd ?? '.');
  const { words } = readInvocation(publicCommand(target, origin.from));
  const significant = words
    .filter(({ text }) => !/^-|^\w+=/.test(text) && text !== HIDDEN)
    .map(({ text, registry }, index) => {
      if (index === 0 && runsFromDirectory(text)) return basename(text);
      const isPath = !registry && (isAbsolute(text) || isRelativePath(text, directory));
      return isPath ? labelPath(resolve(directory, text), origin) : text;
    });
  const folder = dependsOnDirectory(words, directory) ? [labelPath(directory, origin)] : [];
  return [...significant, ...folder].join(' ').trim();
}

function rankerFor(target: Target | FileTarget, origin: Origin): (label: string) => Rank {
  if (target.kind === 'stdio') return commandRanker(target, origin);
  if (target.kind === 'file') {
    const path = resolve(origin.from, target.path);
    const roots = rootsOf(origin);
    return (label) => (roots.some((root) => resolve(root, label) === path) ? [] : undefined);
  }
  const { origin: host, pathname, search } = new URL(target.url);
  const [real, shown] = [host + pathname + search, describeTarget(target)];
  return (label) => {
    if (!label.startsWith(host)) return undefined;
    const isReal = mayBeSame(label, real);
    return isReal || mayBeSame(label, shown) ? [Number(isReal), shownLength([label])] : undefined;
  };
}

function commandRanker(target: StdioTarget, origin: Origin): (label: string) => Rank {
  const typed = [target.command, ...target.args];
  const real = readInvocation(typed);
  const shown = readInvocation(publicCommand(target, origin.from));
  const directory = resolve(origin.from, target.cwd ?? '.');
  const isLocal = dependsOnDirectory(real.words, directory);
  // In the user's store, a label without a directory did not depend on one.
  const roots = origin.root === undefined ? [directory] : rootsOf(origin);

  const rankIn = (root: string, label: string): Rank => {
    const parsed = parseLabel(label);
    const stored = readInvocation(parsed.words);
    const folder = { path: resolve(root, parsed.directory ?? '.'), isNamed: !!parsed.directory };
    if (stored.words.some(isHiddenPackage)) return undefined;
    if (stored.words[0]?.text === HIDDEN && !mayHaveBeenHidden({ text: target.command }))
      return undefined;
    const matches = (words: Word[]) =>
      pairwise(stored.words, words, (a, b) => isSameWord(a, folder, b, directory));
    const isReal = matches(real.words);
    if (!isReal && !matches(shown.words)) return undefined;

    const isSameFolder = folder.path === directory;
    const isFolderRight =
      target.cwd === undefined
        ? !isLocal || isInProject(directory, folder.path)
        : isSameFolder || !(isLocal || folder.isNamed);
    if (!isFolderRight) return undefined;
    const isAsTyped = pairwise(parsed.words, typed, mayBeSame);
    return [
      Number(isReal),
      Number(isAsTyped),
      shownLength(isAsTyped ? parsed.words : stored.words.map(({ text }) => text)),
      Number(stored.version === real.version),
      Number(isSameFolder),
    ];
  };
  return (label) => roots.map((root) => rankIn(root, label)).find(Boolean);
}

/** A store that `--baseline-dir` names may have been filled from the repository's root. */
function rootsOf({ from, root = from }: Origin): string[] {
  const isFound = root !== from;
  return isFound ? [root] : [...new Set([root, ...foldersToRepositoryRoot(from).slice(-1)])];
}

/** Two paths are the same if they lead to one file, however they are written. */
function isSameWord(
  stored: Word,
  folder: { path: string; isNamed: boolean },
  word: Word,
  directory: string,
): boolean {
  if (stored.registry || word.registry) return stored.text === word.text;
  const flag = /^--?[\w-]+=/.exec(word.text)?.[0] ?? '';
  if (!stored.text.startsWith(flag)) return mayBeSame(stored.text, word.text);
  const [was, is] = [stored.text.slice(flag.length), word.text.slice(flag.length)];
  const [oldPath, path] = [resolve(folder.path, was), resolve(directory, is)];
  if (oldPath === path) return true;
  if (!mayBeSame(stored.text, word.text)) return false;
  const wasPath = folder.isNamed ? isRelativePath(was, folder.path) : existsSync(oldPath);
  return !(wasPath && is !== '' && existsSync(path));
}

/** Whether only the directory says what is run, as for `npm start` or `python -m server`. */
function dependsOnDirectory(words: Word[], directory: string): boolean {
  const [program, ...args] = words;
  if (!runsFromDirectory(program?.text ?? '') || words.some(({ registry }) => registry))
    return false;
  const operand = args.find(({ text }) => !text.startsWith('-'))?.text ?? '';
  return !isAbsolute(operand) && (operand === '' || !existsSync(resolve(directory, operand)));
}

/** Whether `directory` is `project`, or a subfolder that is no project of its own. */
function isInProject(directory: string, project: string): boolean {
  for (let folder = directory; folder !== project; folder = dirname(folder)) {
    const isProject = MANIFESTS.some((name) => existsSync(join(folder, name)));
    if (isProject || dirname(folder) === folder) return false;
  }
  return true;
}

function isHiddenPackage({ text, registry }: Word): boolean {
  return registry !== undefined && text.includes(HIDDEN);
}

/** 0.1.0 hid a name as a secret only if it was long, or had a digit, a capital or a tag. */
function mayHaveBeenHidden({ text, registry }: Word): boolean {
  return !text.includes('/') && (registry === 'image' || /[\dA-Z]|[a-z]{24}/.test(text));
}

function shownLength(words: string[]): number {
  return words.join('').replaceAll(HIDDEN, '').length;
}

function pairwise<Item>(a: Item[], b: Item[], isSame: (a: Item, b: Item) => boolean): boolean {
  return a.length === b.length && a.every((item, index) => isSame(item, b[index] as Item));
}
