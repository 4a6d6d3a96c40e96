import { copyFileSync, existsSync, mkdirSync, renameSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fingerprint } from './fingerprint.mjs';
import { logStep, run, stdoutOf } from './process.js';

export const WASM_TARGET = 'wasm32-unknown-unknown';
const RUSTUP_TIMEOUT_MS = 180_000;

const TOOLS_MANIFEST = 'scripts/wasm-tools/Cargo.toml';
const TOOLS_TARGET_DIR = 'target/wasm-tools';
const TOOLS = ['wasm-pack', 'wasm-bindgen'].map((name) =>
  process.platform === 'win32' ? `${name}.exe` : name,
);
export const TOOLS_SOURCES = [
  TOOLS_MANIFEST,
  'scripts/wasm-tools/Cargo.lock',
  'scripts/wasm-tools/src',
];

export async function ensureWasmTarget(): Promise<void> {
  const library = stdoutOf('rustc', ['--print', 'target-libdir', '--target', WASM_TARGET]);
  if (library === undefined) {
    throw new Error('Rust is needed, and `rustc` does not run. Install it from https://rustup.rs');
  }
  if (existsSync(library)) return;

  logStep(`adding Rust's ${WASM_TARGET} target`);
  try {
    await run('rustup', ['target', 'add', WASM_TARGET], { timeout: RUSTUP_TIMEOUT_MS });
  } catch (cause) {
    const advice = [
      cause instanceof Error ? cause.message : cause,
      `Rust's ${WASM_TARGET} target could not be installed. Get it where your Rust came from:`,
      `  rustup          rustup target add ${WASM_TARGET}`,
      `  conda-forge     micromamba install -c conda-forge rust rust-std-${WASM_TARGET}`,
      '  Debian          apt install libstd-rust-dev-wasm32 lld',
      `  Fedora          dnf install rust-std-static-${WASM_TARGET}`,
    ];
    throw new Error(advice.join('\n'), { cause });
  }
}

/** Where wasm-pack and wasm-bindgen are kept. Every checkout with the same pins shares it. */
export function toolsFolder(): string {
  const cache = process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || join(homedir(), '.cache');
  return join(cache, 'forecall', `wasm-tools-${fingerprint(TOOLS_SOURCES).slice(0, 12)}`);
}

export function hasTools(folder: string): boolean {
  return TOOLS.every((tool) => existsSync(join(folder, tool)));
}

export async function installTools(folder: string): Promise<void> {
  logStep(`compiling wasm-pack and wasm-bindgen into ${folder} (once; it takes a minute or two)`);
  await run('cargo', [
    'build',
    '--locked',
    `--manifest-path=${TOOLS_MANIFEST}`,
    `--target-dir=${TOOLS_TARGET_DIR}`,
    '--package=wasm-pack',
    '--package=forecall-wasm-tools',
  ]);
  mkdirSync(folder, { recursive: true });
  for (const tool of TOOLS) {
    // Renamed into place, so that an interrupted copy is never taken for the program.
    const partial = join(folder, `${tool}.${process.pid}.tmp`);
    copyFileSync(join(TOOLS_TARGET_DIR, 'debug', tool), partial);
    renameSync(partial, join(folder, tool));
  }
}
