// The licences of the code that the bundles and the WebAssembly module contain.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const LICENCE_FILE = /^(un)?licen[cs]e|^copying|^copyright|^notice/i;
const NOTICE = /^Copyright .*/ms;
const PACKAGE_FOLDER = /^.*node_modules[/\\](@[^/\\]+[/\\])?[^/\\]+/;
/** How a package that was itself bundled marks the code of others inside it. */
const INLINED_PACKAGE = /^\/\/#region .*node_modules\/((?:@[^/]+\/)?[^/]+)/gm;
const SEPARATOR = '-'.repeat(80);

interface Dependency {
  name: string;
  license: string;
  folder: string;
}

/** The text to ship. `modules` are the paths of the JavaScript that was bundled. */
export function thirdPartyLicences(modules: string[]): string {
  const usersOf = new Map<string, Set<string>>();
  for (const { name, license, folder } of [...npmPackages(modules), ...crates()]) {
    for (const text of licenceTexts(folder)) {
      usersOf.set(text, (usersOf.get(text) ?? new Set<string>()).add(`${name} (${license})`));
    }
  }
  const sections = [...usersOf].map(([text, users]) =>
    [SEPARATOR, ...users, SEPARATOR, '', text].join('\n'),
  );
  const heading =
    "Forecall contains code from these npm packages and Rust crates, and from Rust's standard\n" +
    'library (MIT OR Apache-2.0, copyright The Rust Project Contributors).';
  return `${[heading, ...sections].join('\n\n')}\n`;
}

/** A package with no licence file may have the text in its README. One with neither stops the build. */
function licenceTexts(folder: string): string[] {
  const read = (pattern: RegExp) =>
    readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile() && pattern.test(entry.name))
      .map(({ name }) => readFileSync(join(folder, name), 'utf8').replaceAll('\r\n', '\n').trim());
  const files = read(LICENCE_FILE);
  const texts =
    files.length > 0 ? files : read(/^readme/i).flatMap((text) => NOTICE.exec(text) ?? []);
  if (texts.length === 0) throw new Error(`${folder} has no licence text to ship`);
  return texts;
}

function npmPackages(modules: string[]): Dependency[] {
  const folders = [...new Set(modules)].filter(existsSync).flatMap((module) => {
    const own = PACKAGE_FOLDER.exec(module)?.[0];
    if (own === undefined) return [];
    const inlined = [...readFileSync(module, 'utf8').matchAll(INLINED_PACKAGE)];
    return [own, ...inlined.map(([, name]) => join(process.cwd(), `node_modules/${name}`))];
  });
  return [...new Set(folders)].sort().map((folder) => {
    const { name, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    return { name, license, folder };
  });
}

/** The crates that are linked into the module: no macros, and nothing that only builds or tests. */
function crates(): Dependency[] {
  const target = 'wasm32-unknown-unknown';
  const cargo = (command: string) =>
    execFileSync('cargo', [...command.split(' '), '--quiet'], {
      encoding: 'utf8',
      maxBuffer: 2 ** 26,
    });
  const linked = cargo(
    `tree --package forecall-wasm --target ${target} --edges normal,no-proc-macro --prefix none`,
  ).split('\n');
  const packages: (Dependency & { version: string; manifest_path: string })[] = JSON.parse(
    cargo(`metadata --format-version 1 --filter-platform ${target}`),
  ).packages;
  // A crate of our own has its path after its version.
  return packages
    .filter(({ name, version }) => linked.includes(`${name} v${version}`))
    .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}
