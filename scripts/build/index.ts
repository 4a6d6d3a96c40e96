import { packageStep } from './package.js';
import { runIfStale } from './step.js';
import { wasmStep } from './wasm.js';
import { wwwStep } from './www.js';

/** In order: a step may read the output of those before it. */
const STEPS = [wasmStep, packageStep, wwwStep];

export async function build(): Promise<void> {
  for (const step of STEPS) await runIfStale(step);
}
