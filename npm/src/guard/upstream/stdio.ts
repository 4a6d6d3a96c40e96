import type { CaptureError } from '../../mcp/errors.js';
import { LineTooLong, readLines } from '../../mcp/lines.js';
import { ServerProcess } from '../../mcp/process/server.js';
import type { StdioTarget } from '../../mcp/types.js';
import { workflowCommandEscaper } from '../../text/workflow-commands.js';
import { readMessage } from '../message.js';
import { ReadAhead } from './read-ahead.js';
import {
  type Downstream,
  drained,
  MAX_LINE_BYTES,
  type Outgoing,
  type Upstream,
} from './upstream.js';

/** A server that the guard starts, with the environment that the client meant for it. */
export class StdioUpstream implements Upstream {
  readonly ended: Promise<CaptureError>;
  private readonly server: ServerProcess;
  private readonly stdout: ReadAhead;
  private readonly stderr: ReadAhead;
  private readonly reading: Promise<CaptureError | undefined>;

  constructor(target: StdioTarget, client: Downstream) {
    const server = new ServerProcess(target, process.env);
    this.server = server;
    this.stdout = new ReadAhead(server.stdout);
    this.stderr = new ReadAhead(server.stderr);
    this.reading = this.read(client);
    this.ended = Promise.race([this.reading.then((error) => error ?? server.ended), server.ended]);
    void this.relayStderr();
  }

  send({ text }: Outgoing): void {
    this.server.stdin.write(`${text}\n`);
  }

  ready(): Promise<void> | undefined {
    return drained(this.server.stdin);
  }

  async close(): Promise<void> {
    this.stdout.readToEnd();
    this.stderr.readToEnd();
    await this.server.stop();
    await this.reading;
  }

  /** A client's stderr may be a CI log, and clients drop the variables that would tell us. */
  private async relayStderr(): Promise<void> {
    const escapeChunk = workflowCommandEscaper();
    // Latin-1 is one character for each byte, so text in any encoding passes unchanged.
    for await (const chunk of this.stderr.setEncoding('latin1')) {
      process.stderr.write(escapeChunk(chunk), 'latin1');
      await drained(process.stderr);
    }
  }

  private async read(client: Downstream): Promise<CaptureError | undefined> {
    try {
      for await (const line of readLines(this.stdout, MAX_LINE_BYTES)) {
        const message = readMessage(line);
        if (message) await client.receive(message);
        await client.ready();
      }
    } catch (thrown) {
      if (thrown instanceof LineTooLong) return { code: 'input_too_large', limit: MAX_LINE_BYTES };
      throw thrown;
    }
    return undefined;
  }
}
