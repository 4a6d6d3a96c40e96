import type { CaptureError } from '../errors.js';
import { ServerProcess } from '../process/server.js';
import type { StdioTarget } from '../types.js';
import { drained } from './backpressure.js';
import type { Connection, ConnectionOptions, Outgoing, Receiver } from './connection.js';
import { readMessages } from './lines.js';
import { ReadAhead } from './read-ahead.js';

/** One launch of a server. The SDK's stdio transport is not used, because it rewrites messages. */
export class StdioConnection implements Connection {
  readonly kind = 'stdio';
  readonly ended: Promise<CaptureError>;
  private readonly server: ServerProcess;
  private readonly stdout: ReadAhead;
  private readonly stderr: ReadAhead;
  private readonly reading: Promise<CaptureError | undefined>;

  constructor(target: StdioTarget, receiver: Receiver, options: ConnectionOptions) {
    const server = new ServerProcess(target, options.env);
    this.server = server;
    this.stdout = new ReadAhead(server.stdout);
    this.stderr = new ReadAhead(server.stderr);
    this.reading = readMessages(this.stdout, receiver, options.maxBytes);
    this.ended = Promise.race([this.reading.then((error) => error ?? server.ended), server.ended]);
    options.readStderr(this.stderr);
  }

  send({ text }: Outgoing): void {
    this.server.stdin.write(`${text}\n`);
  }

  drained(): Promise<void> | undefined {
    return drained(this.server.stdin);
  }

  async close(): Promise<void> {
    this.stdout.readToEnd();
    this.stderr.readToEnd();
    await this.server.stop();
    await this.reading;
  }
}
