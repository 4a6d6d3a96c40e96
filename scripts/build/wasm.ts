import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { run } from './process.js';
import type { Step } from './step.js';
import {
  ensureWasmTarget,
  hasTools,
  installTools,
  TOOLS_SOURCES,
  toolsFolder,
  WASM_TARGET,
} from './toolchain.js';

export const wasmStep: Step = {
  description: 'compiling the core to WebAssembly',
  inputs: [
    'Cargo.toml',
    'Cargo.lock',
    'core',
    'wasm/Cargo.toml',
    'wasm/build.rs',
    'wasm/src',
    'scripts/build/wasm.ts',
    ...TOOLS_SOURCES,
  ],
  output: 'wasm/pkg',
  async run() {
    await ensureWasmTarget();
    const tools = toolsFolder();
    // A panic names its source file, and a dependency's path would name the builder's home.
    const registry = join(process.env.CARGO_HOME || join(homedir(), '.cargo'), 'registry', 'src');
    const env = { ...process.env, CARGO_ENCODED_RUSTFLAGS: `--remap-path-prefix=${registry}=` };

    if (!hasTools(tools)) {
      // The core compiles mostly on one processor, so wasm-pack's own `cargo build` is run early.
      const build = ['build', '--release', '--package=forecall-wasm', `--target=${WASM_TARGET}`];
      await Promise.all([installTools(tools), run('cargo', build, { env })]);
    }
    // With `no-install`, wasm-pack downloads nothing and looks for wasm-bindgen on PATH.
    const flags = ['--release', '--target=web', '--mode=no-install', '--no-pack', '--no-opt'];
    await run(join(tools, 'wasm-pack'), ['--log-level=error', 'build', 'wasm', ...flags], {
      env: { ...env, PATH: `${tools}${delimiter}${process.env.PATH}` },
    });
  },
};
