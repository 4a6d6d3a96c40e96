import { type ChildProcessWithoutNullStreams, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import type { Readable, Writable } from 'node:stream';
import spawn from 'cross-spawn';
import { onExit } from 'signal-exit';
import { type CaptureError, Failure } from './errors.js';
import { groupsUnder } from './process-groups.js';
import { publicCommand } from './secrets/describe.js';
import type { StdioTarget } from './types.js';
import { within } from './within.js';

const IS_WINDOWS = process.platform === 'win32';
/** For each step of stopping. A host gives a proxy one second for all of them. */
const GRACE_MS = 300;

/** A server, and whatever it starts in turn. None of them outlives this process. */
export class ServerProcess {
  readonly stdin: Writable;
  readonly stdout: Readable;
  /** It must be read, or a talkative server blocks. */
  readonly stderr: Readable;
  /** Why the server is not running, once its last output has arrived. Never rejects. */
  readonly ended: Promise<CaptureError>;

  private readonly child: ChildProcessWithoutNullStreams;
  private readonly closed: Promise<unknown>;
  private readonly removeExitHook: () => void;
  private stopping?: Promise<void>;
  private groups?: number[];

  /** `env` is the environment to which the target's own variables are added. */
  constructor(target: StdioTarget, env: NodeJS.ProcessEnv) {
    const child = launch(target, env);
    this.child = child;
    this.stdin = child.stdin;
    this.stdout = child.stdout;
    this.stderr = child.stderr;
    this.removeExitHook = onExit(() => this.signal('SIGKILL'));
    // A write fails when the server has gone, and `ended` says why it went.
    child.stdin.on('error', () => {});

    this.closed = new Promise((resolve) => child.once('close', resolve));
    this.ended = new Promise((resolve) => {
      child.on('error', (error) => resolve(startError(error, target)));
      child.once('exit', async (exitCode, signal) => {
        // A child of the server may hold the pipes open.
        await within(GRACE_MS, this.closed);
        resolve({ code: 'server_exited', exitCode, signal });
      });
    });
  }

  get pid(): number | undefined {
    return this.child.pid;
  }

  /** Ends stdin, then asks the whole tree to stop, then kills what is left of it. */
  stop(): Promise<void> {
    this.stopping ??= this.escalate();
    return this.stopping;
  }

  private async escalate(): Promise<void> {
    // Windows finds a tree by its root, so the root must not be the first to go.
    if (!IS_WINDOWS) {
      // Once the server has gone, nothing leads to its detached children.
      this.findGroups();
      this.stdin.end();
      await within(GRACE_MS, this.closed);
      this.signal('SIGTERM');
      await within(GRACE_MS, this.closed);
    }
    this.signal('SIGKILL');
    this.removeExitHook();
    await within(GRACE_MS, this.closed);
    for (const pipe of [this.stdin, this.stdout, this.stderr]) pipe.destroy();
  }

  private signal(name: 'SIGTERM' | 'SIGKILL'): void {
    if (IS_WINDOWS) {
      const { pid, exitCode } = this.child;
      if (pid && exitCode === null) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
      return;
    }
    for (const group of this.findGroups()) {
      try {
        process.kill(-group, name);
      } catch {
        // The group is empty already.
      }
    }
  }

  private findGroups(): number[] {
    this.groups ??= this.pid === undefined ? [] : groupsUnder(this.pid);
    return this.groups;
  }
}

function launch(target: StdioTarget, env: NodeJS.ProcessEnv): ChildProcessWithoutNullStreams {
  const { command, args, cwd } = target;
  // Node would report this as a missing command.
  if (cwd && !existsSync(`${cwd}/.`)) throw new Failure({ code: 'cwd_not_found', cwd });
  try {
    return spawn(command, args, {
      cwd,
      env: { ...env, ...target.env },
      // A process group of its own, so that a server behind `sh` or `npx` can be signalled.
      detached: !IS_WINDOWS,
      windowsHide: true,
    }) as ChildProcessWithoutNullStreams;
  } catch (error) {
    throw new Failure(startError(error as Error, target));
  }
}

function startError({ code }: NodeJS.ErrnoException, target: StdioTarget): CaptureError {
  const [command = ''] = publicCommand(target);
  if (code === 'ENOENT') return { code: 'command_not_found', command };
  return { code: 'cannot_start', command, reason: code ?? 'unknown' };
}
