import { Client, type StandardSchemaV1 } from '@modelcontextprotocol/client';
import manifest from '../../../package.json' with { type: 'json' };
import { Failure } from './errors.js';
import type { Transcript } from './transcript.js';
import type { Era } from './types.js';
import type { Link, Reply } from './wire.js';

const MODERN_VERSION = '2026-07-28';
/** The SDK's limit on each request is put out of the way: the capture has one deadline. */
const NO_TIMEOUT = { timeout: 2 ** 31 - 1 };
const ANY_RESULT: StandardSchemaV1 = {
  '~standard': { version: 1, vendor: 'forecall', validate: (value) => ({ value }) },
};

export interface SessionOptions {
  mode: Era | 'auto';
  /** How long to wait for an answer to `server/discover`, in milliseconds. */
  probeTimeout: number;
  transcript: Transcript;
  /** Rejects when time is up, or the caller has lost interest. */
  stopped: Promise<never>;
}

/** One SDK client on a link. Whatever goes wrong, it throws a `Failure`. */
export class Session {
  private readonly client: Client;

  constructor(
    private readonly link: Link,
    private readonly options: SessionOptions,
  ) {
    const { mode, probeTimeout } = options;
    const versionNegotiation =
      mode === 'modern'
        ? { mode: { pin: MODERN_VERSION } }
        : { mode, probe: { timeoutMs: probeTimeout } };
    this.client = new Client(
      { name: manifest.name, version: manifest.version },
      { versionNegotiation, logger: {} },
    );
  }

  get era(): Era {
    return this.client.getProtocolEra() ?? 'legacy';
  }

  get protocolVersion(): string {
    return this.client.getNegotiatedProtocolVersion() ?? '';
  }

  /** The reply in which the server introduced itself. */
  get greeting(): Reply {
    return this.link.wire.replyTo(this.era === 'modern' ? 'server/discover' : 'initialize');
  }

  async open(): Promise<void> {
    const transport = this.link.transport();
    try {
      await this.settle(this.client.connect(transport, NO_TIMEOUT));
    } catch (thrown) {
      // The client does not own the transport until its probe is over.
      await transport.close();
      throw thrown;
    }
  }

  async listTools(cursor: string | undefined): Promise<Reply> {
    const request = { method: 'tools/list', params: cursor === undefined ? {} : { cursor } };
    await this.settle(this.client.request(request, ANY_RESULT, NO_TIMEOUT));
    return this.link.wire.replyTo(request.method);
  }

  close(): Promise<void> {
    return this.client.close();
  }

  private async settle(step: Promise<unknown>): Promise<void> {
    const { wire } = this.link;
    try {
      await Promise.race([this.options.stopped, wire.broken, step]);
    } catch (thrown) {
      if (thrown instanceof Failure) throw thrown;
      const detail = this.options.transcript.excerpt(String((thrown as Error).message));
      throw new Failure(wire.refusal ?? { code: 'invalid_reply', detail });
    }
  }
}
