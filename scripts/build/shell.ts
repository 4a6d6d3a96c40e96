import { type SpawnSyncOptions, spawnSync } from 'node:child_process';

export function say(activity: string): void {
  console.error(`setup: ${activity}`);
}

/** Runs a program with all of its output on stderr, and throws if it fails. */
export function run(program: string, args: string[], options: SpawnSyncOptions = {}): void {
  const { status, error } = spawnSync(program, args, {
    stdio: ['ignore', process.stderr, process.stderr],
    ...options,
  });
  if (status !== 0) {
    throw new Error(
      `\`${[program, ...args].join(' ')}\` failed${error ? `: ${error.message}` : ''}`,
    );
  }
}

/** What a program prints, or undefined if it is missing or fails. */
export function ask(program: string, args: string[]): string | undefined {
  const { status, stdout } = spawnSync(program, args, { encoding: 'utf8' });
  return status === 0 ? stdout.trim() : undefined;
}
