import { type ChildProcess, spawn } from 'node:child_process';
import type { CaptureError } from '../../connect/errors.js';
import { LineTooLong, readLines } from '../../connect/lines.js';
import { ServerProcess } from '../../connect/process.js';
import type { StdioTarget } from '../../connect/types.js';
import { within } from '../../connect/within.js';
import { readMessage } from '../message.js';
import {
  type Downstream,
  drained,
  MAX_LINE_BYTES,
  type Outgoing,
  type Upstream,
} from './upstream.js';

/** For a slow client to take the last words of a server that has gone. */
const LAST_WORDS_MS = 1000;

/** A server that the guard starts, with the environment that the client meant for it. */
export class StdioUpstream implements Upstream {
  readonly ended: Promise<CaptureError>;
  private readonly server: ServerProcess;
  private readonly watchdog?: ChildProcess;

  constructor(target: StdioTarget, client: Downstream) {
    const server = new ServerProcess(target, process.env);
    this.server = server;
    this.watchdog = startWatchdog(server.pid);
    server.stderr.pipe(process.stderr, { end: false });
    const reading = this.read(client);
    this.ended = Promise.race([
      reading.then((error) => error ?? server.ended),
      server.ended.then((error) => within(LAST_WORDS_MS, reading).then(() => error)),
    ]);
  }

  send({ text }: Outgoing): void {
    this.server.stdin.write(`${text}\n`);
  }

  ready(): Promise<void> | undefined {
    return drained(this.server.stdin);
  }

  async close(): Promise<void> {
    await this.server.stop();
    this.watchdog?.kill('SIGKILL');
  }

  private async read(client: Downstream): Promise<CaptureError | undefined> {
    const { stdout } = this.server;
    try {
      for await (const line of readLines(stdout, MAX_LINE_BYTES)) {
        const message = readMessage(line);
        if (message) await client.receive(message);
        await client.ready();
      }
    } catch (thrown) {
      if (thrown instanceof LineTooLong) return { code: 'input_too_large', limit: MAX_LINE_BYTES };
      // A pipe that we closed ourselves is no fault.
      if ((thrown as NodeJS.ErrnoException).code !== 'ERR_STREAM_PREMATURE_CLOSE') throw thrown;
    }
    return undefined;
  }
}

/**
 * A guard that is killed outright cannot stop its server. This shell sees its own stdin end, and
 * does it instead. On Windows, Node's children end with their parent anyway.
 */
function startWatchdog(group: number | undefined): ChildProcess | undefined {
  if (group === undefined || process.platform === 'win32') return undefined;
  const script = 'read _; kill -s KILL -- "-$1"';
  return spawn('/bin/sh', ['-c', script, 'forecall-watchdog', String(group)], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: {},
  }).on('error', () => {
    // Without a shell, the server still gets the end of its stdin.
  });
}
