import { Client, type StandardSchemaV1 } from '@modelcontextprotocol/client';
import manifest from '../../../package.json' with { type: 'json' };
import { CLIENT_CAPABILITIES } from './capabilities.js';
import { type CaptureWarning, type ConnectError, Failure, failed } from './errors.js';
import type { Fields, Reply } from './jsonrpc.js';
import type { ListSource } from './paging.js';
import type { RawChannel } from './raw-channel.js';
import type { ServerLog } from './server-log.js';
import type { Era } from './types.js';
import { waitAtMost } from './wait.js';

const MODERN_VERSION = '2026-07-28';
/** Turns off the SDK's timeout for each request. A capture has one deadline for all of them. */
const NO_TIMEOUT = { timeout: 2 ** 31 - 1 };
const ANY_RESULT: StandardSchemaV1 = {
  '~standard': { version: 1, vendor: 'forecall', validate: (value) => ({ value }) },
};

export interface SessionOptions {
  mode: Era | 'auto';
  /** How long to wait for an answer to `server/discover`, in milliseconds. */
  probeTimeout: number;
  log: ServerLog;
  /** Rejects at the deadline, or when the caller aborts. */
  stopped: Promise<never>;
}

/** One SDK client on a channel. Every error that it throws is a `Failure`. */
export class Session implements ListSource {
  private readonly client: Client;

  constructor(
    private readonly channel: RawChannel,
    private readonly options: SessionOptions,
  ) {
    const { mode, probeTimeout } = options;
    const versionNegotiation =
      mode === 'modern'
        ? { mode: { pin: MODERN_VERSION } }
        : { mode, probe: { timeoutMs: probeTimeout } };
    this.client = new Client(
      { name: manifest.name, version: manifest.version },
      { capabilities: CLIENT_CAPABILITIES, versionNegotiation, logger: {} },
    );
    // The client refuses every other request, since it has no handler.
    this.client.setRequestHandler('roots/list', () => ({ roots: [] }));
  }

  get era(): Era {
    return this.client.getProtocolEra() ?? 'legacy';
  }

  get protocolVersion(): string {
    return this.client.getNegotiatedProtocolVersion() ?? '';
  }

  get handshake(): Reply {
    return this.channel.replyTo(this.era === 'modern' ? 'server/discover' : 'initialize');
  }

  async open(): Promise<void> {
    const transport = this.channel.createTransport();
    try {
      await this.waitFor(this.client.connect(transport, NO_TIMEOUT));
    } catch (thrown) {
      // The client closes the transport itself only if its probe was over.
      await transport.close();
      throw thrown;
    }
  }

  async request(method: string, params: Fields): Promise<Reply> {
    await this.waitFor(this.client.request({ method, params }, ANY_RESULT, NO_TIMEOUT));
    return this.channel.replyTo(method);
  }

  /** Waits, and says whether the server can still be asked. Only an interruption is an error. */
  async idle(ms: number): Promise<boolean> {
    let error: ConnectError | undefined;
    const ended = Promise.race([this.options.stopped, this.channel.aborted]).catch((thrown) => {
      error = failed(thrown).error;
    });
    await waitAtMost(ms, ended);
    if (error?.code === 'interrupted') throw new Failure(error);
    return error === undefined;
  }

  /**
   * The `list_changed` notifications since the last call, or `undefined` if they cannot arrive:
   * a capture opens no stream over Streamable HTTP, and no subscription in the modern era.
   */
  takeNotifications(): Set<string> | undefined {
    const { listChanges, connection } = this.channel;
    const methods = new Set(listChanges);
    listChanges.clear();
    const hasStream = connection.kind === 'stdio' || connection.kind === 'sse';
    return hasStream && this.era === 'legacy' ? methods : undefined;
  }

  warn(warning: CaptureWarning): void {
    this.options.log.warn(warning);
  }

  close(): Promise<void> {
    return this.client.close();
  }

  private async waitFor(step: Promise<unknown>): Promise<void> {
    const { stopped, log } = this.options;
    try {
      await Promise.race([stopped, this.channel.aborted, step]);
    } catch (thrown) {
      if (thrown instanceof Failure) throw thrown;
      const detail = log.excerpt(String((thrown as Error).message));
      throw new Failure(this.channel.error ?? { code: 'invalid_reply', detail });
    }
  }
}
