import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { say } from './shell.js';

export interface Step {
  /** What the step is doing, for the person who waits. */
  activity: string;
  /** The files and folders that decide the output. */
  inputs: string[];
  /** A folder that this step alone writes. It is removed before each run. */
  output: string;
  run(): void | Promise<void>;
}

export async function runIfStale(step: Step): Promise<void> {
  const record = join(step.output, '.fingerprint');
  const current = fingerprint(step.inputs);
  if (existsSync(record) && readFileSync(record, 'utf8') === current) return;

  say(step.activity);
  rmSync(step.output, { recursive: true, force: true });
  await step.run();
  writeFileSync(record, current);
}

/** Hashes contents, not times, which a checkout or a copy changes. */
function fingerprint(paths: string[]): string {
  const hash = createHash('sha256');
  for (const file of paths.flatMap(filesAt).sort()) {
    hash.update(`${file}\0`).update(readFileSync(file)).update('\0');
  }
  return hash.digest('hex');
}

function filesAt(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path).flatMap((name) => filesAt(join(path, name)));
}
