import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { existsSync } from 'node:fs';
import type { Readable, Writable } from 'node:stream';
import spawn from 'cross-spawn';
import { onExit } from 'signal-exit';
import { type CaptureError, Failure } from '../errors.js';
import { publicCommand } from '../secrets/describe.js';
import type { StdioTarget } from '../types.js';
import { waitAtMost } from '../wait.js';
import { PosixTree } from './posix.js';
import type { ProcessTree } from './tree.js';
import { WindowsTree } from './windows.js';
import { windowsLaunch } from './windows-launch.js';

const IS_WINDOWS = process.platform === 'win32';
/** The wait after each step of stopping. A client gives the guard one second for all three. */
const GRACE_MS = 300;

/** A server, and whatever it starts in turn. None of them outlives this process. */
export class ServerProcess {
  readonly stdin: Writable;
  readonly stdout: Readable;
  /** Must be read, or the server blocks when the pipe is full. */
  readonly stderr: Readable;
  /** Resolves with why the server stopped or did not start, after its last output. Never rejects. */
  readonly ended: Promise<CaptureError>;

  private readonly child: ChildProcessWithoutNullStreams;
  private readonly tree: ProcessTree = IS_WINDOWS ? new WindowsTree() : new PosixTree();
  private readonly closed: Promise<unknown>;
  private readonly removeExitHook: () => void;
  private stopping?: Promise<void>;

  /** `env` is the environment to which the target's own variables are added. */
  constructor(target: StdioTarget, env: NodeJS.ProcessEnv) {
    try {
      this.child = launch(target, env);
    } catch (error) {
      this.tree.release();
      throw error;
    }
    const { child, tree } = this;
    tree.watch(child);
    this.stdin = child.stdin;
    this.stdout = child.stdout;
    this.stderr = child.stderr;
    this.removeExitHook = onExit(() => {
      tree.snapshot();
      tree.kill();
    });
    // A write fails once the server has exited, which `ended` reports.
    child.stdin.on('error', () => {});

    this.closed = new Promise((resolve) => child.once('close', resolve));
    this.ended = new Promise((resolve) => {
      child.on('error', (error) => resolve(startError(error, target)));
      child.once('exit', async (exitCode, signal) => {
        // A child of the server may hold the pipes open.
        await waitAtMost(GRACE_MS, this.closed);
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
    const { tree } = this;
    tree.snapshot();
    this.stdin.end();
    await waitAtMost(GRACE_MS, this.closed);
    tree.terminate();
    await waitAtMost(GRACE_MS, this.closed);
    tree.kill();
    tree.release();
    this.removeExitHook();
    await waitAtMost(GRACE_MS, this.closed);
    for (const pipe of [this.stdin, this.stdout, this.stderr]) pipe.destroy();
  }
}

function launch(target: StdioTarget, inherited: NodeJS.ProcessEnv): ChildProcessWithoutNullStreams {
  const { args, cwd } = target;
  // Node would report this as a missing command.
  if (cwd && !existsSync(`${cwd}/.`)) throw new Failure({ code: 'cwd_not_found', cwd });
  const { command, env } = IS_WINDOWS
    ? windowsLaunch(target, inherited)
    : { command: target.command, env: { ...inherited, ...target.env } };
  try {
    return spawn(command, args, {
      cwd,
      env,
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
