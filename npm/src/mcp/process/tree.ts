import { type ChildProcess, spawn } from 'node:child_process';
import type { Writable } from 'node:stream';

/** A server and its descendants, as one platform finds and ends them. */
export interface ProcessTree {
  watch(server: ChildProcess): void;
  /** Records the descendants. Once the server has exited, they can no longer be traced to it. */
  snapshot(): void;
  /** Asks them to end, where the platform has a way to ask. */
  terminate(): void;
  kill(): void;
  /** Stops the watchdog, after the tree has been killed. */
  release(): void;
}

/**
 * A process that is killed outright cannot end its servers. A watchdog sees its own stdin end, and
 * does it instead. It is detached, so that what kills our process group or job misses it.
 */
export function startWatchdog(command: string, args: string[], env: NodeJS.ProcessEnv) {
  const child = spawn(command, args, {
    cwd: '/',
    env,
    detached: true,
    windowsHide: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  // If it cannot start, the server still gets the end of its stdin.
  const stdin: Writable | undefined = child.on('error', () => {}).stdin?.on('error', () => {});
  child.unref();
  return { stdin, cancel: () => child.kill('SIGKILL') };
}

export type Watchdog = ReturnType<typeof startWatchdog>;
