import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import { run } from './shell.js';
import type { Step } from './step.js';
import { ensureCargoTool, ensureWasmTarget } from './toolchain.js';

const WASM_PACK_VERSION = '0.15.1';

export const wasmStep: Step = {
  activity: 'compiling the core to WebAssembly',
  inputs: [
    'Cargo.toml',
    'Cargo.lock',
    'core',
    'wasm/Cargo.toml',
    'wasm/build.rs',
    'wasm/src',
    'scripts/build/wasm.ts',
  ],
  output: 'wasm/pkg',
  run() {
    ensureWasmTarget();
    const wasmPack = ensureCargoTool({
      crate: 'wasm-pack',
      version: WASM_PACK_VERSION,
      program: 'wasm-pack',
    });
    const wasmBindgen = ensureCargoTool({
      crate: 'wasm-bindgen-cli',
      version: lockedBindgenVersion(),
      program: 'wasm-bindgen',
    });
    // With `no-install`, wasm-pack downloads nothing and looks for wasm-bindgen on PATH.
    if (isAbsolute(wasmBindgen)) {
      process.env.PATH = `${dirname(wasmBindgen)}${delimiter}${process.env.PATH}`;
    }
    const flags = ['--release', '--target=web', '--mode=no-install', '--no-pack', '--no-opt'];
    // A panic names its source file, and a dependency's path would name the builder's home.
    const registry = join(process.env.CARGO_HOME || join(homedir(), '.cargo'), 'registry', 'src');
    const env = { ...process.env, CARGO_ENCODED_RUSTFLAGS: `--remap-path-prefix=${registry}=` };
    run(wasmPack, ['--log-level=error', 'build', 'wasm', ...flags], { env });
  },
};

/** The wasm-bindgen program must be the same version as the crate. */
function lockedBindgenVersion(): string {
  const lockfile = readFileSync('Cargo.lock', 'utf8');
  const version = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(lockfile)?.[1];
  if (!version) throw new Error('Cargo.lock does not list wasm-bindgen');
  return version;
}
