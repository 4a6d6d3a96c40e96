import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';

/** Progress goes to stderr: stdout belongs to the command that follows set-up. */
export function logStep(description: string): void {
  console.error(`setup: ${description}`);
}

interface RunOptions {
  env?: NodeJS.ProcessEnv;
  timeout?: number;
}

/** Runs a program silently. If it fails, the error has all that it printed. */
export async function run(program: string, args: string[], options?: RunOptions): Promise<void> {
  const child = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  const output: Buffer[] = [];
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => output.push(chunk));
  }
  const [status] = await once(child, 'close');
  if (status !== 0) {
    throw new Error(`\`${[program, ...args].join(' ')}\` failed:\n${Buffer.concat(output)}`);
  }
}

/** What a program prints, or undefined if it is missing or fails. */
export function stdoutOf(program: string, args: string[]): string | undefined {
  const { status, stdout } = spawnSync(program, args, { encoding: 'utf8' });
  return status === 0 ? stdout.trim() : undefined;
}
