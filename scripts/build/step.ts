import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fingerprint } from './fingerprint.mjs';
import { logStep } from './process.js';

export interface Step {
  /** The one line that is printed when the step runs. */
  description: string;
  /** The files and folders that decide the output. */
  inputs: string[];
  /** A folder that this step alone writes. It is removed before each run. */
  output: string;
  run(): void | Promise<void>;
}

export async function runIfStale(step: Step): Promise<void> {
  const stamp = join(step.output, '.fingerprint');
  const current = fingerprint(step.inputs);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === current) return;

  logStep(step.description);
  rmSync(step.output, { recursive: true, force: true });
  await step.run();
  writeFileSync(stamp, current);
}
