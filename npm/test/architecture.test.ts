// Holds the code to the tables of docs/architecture.md.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROOT } from './support/forecall.js';

const SECTIONS = readFileSync(join(ROOT, 'docs/architecture.md'), 'utf8').split(/^## /m);

/** The names in the first cell of each row. */
function rowsOf(heading: string): string[][] {
  const section = SECTIONS.find((text) => text.split('\n')[0].includes(heading)) ?? '';
  return [...section.matchAll(/^\| `(.+?)\/?` \|/gm)].map(([, cell]) => cell.split(/\/?`, `/));
}

/** The top-level folder or file that holds a path, without its extension. */
const moduleOf = (path: string) => path.split(sep)[0].replace(/\.\w+$/, '');

function typeScriptImports(text: string, file: string): string[] {
  const code = file.startsWith('locales') ? text.replace(/^import type [^;]+;/gm, '') : text;
  return [...code.matchAll(/(?:from |import\(?\s*)'(\.[^']+)'/g)]
    .map(([, path]) => join(dirname(file), path))
    .filter((path) => !path.startsWith('..'))
    .map(moduleOf);
}

/** A unit test may drive the whole crate, and a comment may link to any of it. */
function rustImports(text: string, file: string): string[] {
  if (file.endsWith('testing.rs')) return [];
  const code = text
    .replace(/^#\[cfg\(test\)\]\s+mod tests \{[\s\S]*/m, '')
    .replace(/^\s*\/\/.*/gm, '');
  return [...code.matchAll(/\bcrate::(\w+|\{)/g)].map(([, name]) => name);
}

describe.each([
  { folder: 'core/src', source: /\.rs$/, importsOf: rustImports },
  { folder: 'npm/src', source: /\.ts$/, importsOf: typeScriptImports },
])('$folder', ({ folder, source, importsOf }) => {
  const root = join(ROOT, folder);
  const rows = rowsOf(folder);

  test('has the modules of its table, and no other', () => {
    const present = readdirSync(root).filter((name) => !name.startsWith('.'));
    expect(present.sort()).toEqual(rows.flat().sort());
  });

  test('imports only from the rows above', () => {
    const rank = new Map(rows.flatMap((row, index) => row.map((name) => [moduleOf(name), index])));
    const files = readdirSync(root, { recursive: true, encoding: 'utf8' });
    const imports = files
      .filter((file) => source.test(file))
      .flatMap((file) =>
        importsOf(readFileSync(join(root, file), 'utf8'), file)
          .filter((to) => to !== moduleOf(file))
          .map((to) => ({ file, to })),
      );
    expect(imports).not.toEqual([]);
    expect(imports.filter(({ file, to }) => !(rank.get(to) < rank.get(moduleOf(file))))).toEqual(
      [],
    );
  });
});

test('the other paths exist', () => {
  const paths = rowsOf('The rest').flat();
  expect(paths).not.toEqual([]);
  expect(paths.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
});

test('every folder at the top is on the page', () => {
  const named = ['core/src', 'npm/src', ...rowsOf('The rest').flat()];
  const isIgnored = (name: string) => /^(\.|node_modules$|target$|dist$|mutants\.out)/.test(name);
  const missing = readdirSync(ROOT, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !isIgnored(entry.name))
    .map(({ name }) => name)
    .filter((name) => !named.some((path) => path.split('/')[0] === name));
  expect(missing).toEqual([]);
});
