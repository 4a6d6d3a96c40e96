import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { ask, run, say } from './shell.js';

const TARGET = 'wasm32-unknown-unknown';
const TARGET_TIMEOUT_MS = 180_000;

export function ensureWasmTarget(): void {
  const library = ask('rustc', ['--print', 'target-libdir', '--target', TARGET]);
  if (library === undefined) {
    throw new Error('Rust is needed, and `rustc` does not run. Install it from https://rustup.rs');
  }
  if (existsSync(library)) return;

  say(`adding Rust's ${TARGET} target`);
  try {
    run('rustup', ['target', 'add', TARGET], { timeout: TARGET_TIMEOUT_MS });
  } catch (cause) {
    const advice = [
      `Rust's ${TARGET} target could not be installed. Get it where your Rust came from:`,
      `  rustup          rustup target add ${TARGET}`,
      `  conda-forge     micromamba install -c conda-forge rust rust-std-${TARGET}`,
      '  Debian          apt install libstd-rust-dev-wasm32 lld',
      `  Fedora          dnf install rust-std-static-${TARGET}`,
    ];
    throw new Error(advice.join('\n'), { cause });
  }
}

interface CargoTool {
  crate: string;
  version: string;
  program: string;
}

/** The path of a program at exactly this version: from PATH, or else from the user's cache. */
export function ensureCargoTool({ crate, version, program }: CargoTool): string {
  const root = join(cacheFolder(), 'forecall', `${crate}-${version}`);
  const cached = join(root, 'bin', program);
  const found = [program, cached].find(
    (path) => ask(path, ['--version'])?.split(' ')[1] === version,
  );
  if (found) return found;

  say(`installing ${crate} ${version} into ${root} (once; it takes a few minutes)`);
  // A debug build compiles several times sooner, and is fast enough for one small module.
  const install = ['install', `${crate}@${version}`, '--bin', program, '--debug', '--root', root];
  try {
    // The newest dependencies may need a newer Rust.
    run('cargo', [...install, '--locked']);
  } catch {
    // A registry mirror may lack an older one.
    say(`trying ${crate} again, with its newest dependencies`);
    run('cargo', [...install, '--ignore-rust-version']);
  }
  return cached;
}

function cacheFolder(): string {
  return process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || join(homedir(), '.cache');
}
