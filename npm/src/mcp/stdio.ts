import { setImmediate } from 'node:timers/promises';
import type { Transport } from '@modelcontextprotocol/client';
import { LineTooLong, readLines } from './lines.js';
import { ServerProcess } from './process/server.js';
import type { Transcript } from './transcript.js';
import type { StdioTarget } from './types.js';
import { type Link, Wire } from './wire.js';

const LINES_PER_TURN = 1000;

/** One launch of a server. The SDK's own transport would launch it twice, and parse its replies. */
export class StdioLink implements Link {
  readonly wire: Wire;
  private readonly server: ServerProcess;
  private current?: Transport;

  constructor(
    target: StdioTarget,
    env: NodeJS.ProcessEnv,
    private readonly transcript: Transcript,
    private readonly maxBytes: number,
  ) {
    transcript.clear();
    this.wire = new Wire(transcript);
    this.server = new ServerProcess(target, env);
    this.server.stderr.setEncoding('utf8').on('data', (text) => transcript.addStderr(text));
    void this.server.ended.then((error) => this.wire.break(error));
    void this.read();
  }

  transport(): Transport {
    const { server, wire } = this;
    // By `pid` and `stderr` the SDK knows stdio, where silence after its probe means a legacy server.
    const transport: Transport & Pick<ServerProcess, 'pid' | 'stderr'> = {
      pid: server.pid,
      stderr: server.stderr,
      start: async () => {},
      close: async () => transport.onclose?.(),
      send: async (message) => {
        wire.sent(message);
        // A server that floods us with requests and reads no answers must not fill our memory.
        if ('method' in message || !server.stdin.writableNeedDrain) {
          server.stdin.write(`${JSON.stringify(message)}\n`);
        }
      },
    };
    this.current = transport;
    return transport;
  }

  close(): Promise<void> {
    return this.server.stop();
  }

  private async read(): Promise<void> {
    let count = 0;
    try {
      for await (const line of readLines(this.server.stdout, this.maxBytes)) {
        // A flood of lines must not keep the deadline and Ctrl-C waiting.
        if (++count % LINES_PER_TURN === 0) await setImmediate();
        const message = this.wire.receive(line);
        if (message === 'stray') this.transcript.addStrayLine(line);
        else if (message !== 'ignored') this.current?.onmessage?.(message);
      }
    } catch (error) {
      // Otherwise the pipe was closed, and the end of the process says why.
      if (error instanceof LineTooLong) {
        this.wire.break({ code: 'input_too_large', limit: this.maxBytes });
      }
    }
  }
}
