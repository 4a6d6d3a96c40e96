// Reads a server's whole list, under the client's identity. A page is never checked alone: the tools
// of the other pages would look removed, and a first contact would last as long as the paging did.
import { LIMITS } from '../generated/core.js';
import { type CaptureWarning, Failure } from '../mcp/errors.js';
import { type Fields, metaOf, type Reply, versionOf } from '../mcp/jsonrpc.js';
import { type Page, readPages, TOOLS } from '../mcp/paging.js';
import type { Era } from '../mcp/types.js';
import { clientIdentityOf } from './messages.js';
import type { RpcClient } from './rpc-client.js';

export interface ToolList {
  /** The protocol version that a modern client named. */
  version?: string;
  /** The capabilities that the client declared. */
  capabilities: unknown;
  /** The text of the reply to `initialize` or `server/discover`. */
  handshake: string;
  pages: Page[];
  /** The server's error, as JSON text, if it offers no tools. */
  error?: string;
}

/** The server answered with a JSON-RPC error, which the client should get unchanged. */
export class ErrorReply extends Failure {
  /** The `error` member, as JSON text. */
  readonly text?: string;

  constructor(method: string, { error, members }: Reply) {
    const rpcCode = typeof error?.code === 'number' ? error.code : 0;
    super({ code: 'rpc_error', method, rpcCode, detail: '' });
    this.text = members.get('error');
  }
}

export class ListFetcher {
  private readonly handshakes: Partial<Record<Era, Reply>> = {};
  private initializeParams: Fields = {};

  constructor(
    private readonly rpc: RpcClient,
    private readonly timeoutSeconds: number,
    private readonly warn: (warning: CaptureWarning) => void,
  ) {}

  recordHandshake(era: Era, reply: Reply): void {
    if (reply.result) this.handshakes[era] = reply;
  }

  /** Keeps the params of an `initialize` that succeeded. */
  recordInitialize(params: Fields): void {
    this.initializeParams = params;
  }

  /** A modern client declares its capabilities in each request, and a legacy one in `initialize`. */
  capabilitiesOf(params: Fields): unknown {
    const isModern = versionOf(params) !== undefined;
    return isModern ? metaOf(params, 'clientCapabilities') : this.initializeParams.capabilities;
  }

  /** @throws {Failure} if the list cannot be read to its end. */
  async fetch(params: Fields): Promise<ToolList> {
    const { timeoutSeconds: seconds } = this;
    const deadline = new AbortController();
    const timeout = new Failure({ code: 'timeout', seconds, method: TOOLS.method });
    const timer = setTimeout(() => deadline.abort(timeout), seconds * 1000).unref();
    try {
      return await this.fetchUntil(deadline.signal, params);
    } finally {
      clearTimeout(timer);
    }
  }

  private async fetchUntil(deadline: AbortSignal, params: Fields): Promise<ToolList> {
    const { rpc, handshakes } = this;
    const version = versionOf(params);
    const era = version === undefined ? 'legacy' : 'modern';
    // A client may have sent its `server/discover` to another launch of the guard.
    if (era === 'modern' && !handshakes.modern) {
      const reply = await rpc.request('server/discover', clientIdentityOf(params), deadline);
      this.recordHandshake(era, reply);
    }

    let errorReply: ErrorReply | undefined;
    const request = async (method: string, page: Fields) => {
      const reply = await rpc.request(method, { ...params, ...page }, deadline);
      if (!reply.error) return reply;
      errorReply = new ErrorReply(method, reply);
      throw errorReply;
    };
    const source = { request, handshake: handshakes[era], warn: this.warn };
    const pages = await readPages(source, TOOLS, LIMITS);
    return {
      version,
      capabilities: this.capabilitiesOf(params),
      handshake: handshakes[era]?.text ?? '{}',
      pages,
      error: errorReply?.text,
    };
  }
}
