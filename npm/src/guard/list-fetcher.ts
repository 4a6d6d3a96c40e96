// Reads a server's whole list, under the client's identity. A page is never checked alone: the tools
// of the other pages would look removed, and a first contact would last as long as the paging did.
import { LIMITS } from '../generated/core.js';
import { type CaptureWarning, Failure } from '../mcp/errors.js';
import { type Fields, metaOf, type Reply, versionOf } from '../mcp/jsonrpc.js';
import {
  capabilityOf,
  OTHER_LIST_SHARE,
  type OtherList,
  PROMPTS,
  readOtherList,
  TEMPLATES,
} from '../mcp/other-lists.js';
import { type ListKind, type ListSource, type Page, readPages, TOOLS } from '../mcp/paging.js';
import type { Era } from '../mcp/types.js';
import { clientIdentityOf } from './messages.js';
import type { RpcClient } from './rpc-client.js';

/** The lists that are pinned beside the tools. */
export const OTHER_PINNED = [PROMPTS, TEMPLATES];

/** `serverError` is the server's own JSON-RPC error, as JSON text. */
export type FetchedList = OtherList & { serverError?: string };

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
  /** The prompts and templates. They are checked with the tools, so that one approval covers all. */
  others: Map<ListKind, FetchedList>;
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
  /** The latest of each other list, so that listing or calling tools seldom waits for one. */
  private readonly others = new Map<ListKind, { client: string; list: Promise<FetchedList> }>();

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

  forgetOthers(): void {
    this.others.clear();
  }

  /**
   * Reads the tools, and the `wanted` list, afresh. `params` are those of the request for that list.
   *
   * @throws {Failure} if the tools cannot be read to their end.
   */
  async fetch(params: Fields, wanted: ListKind): Promise<ToolList> {
    const identity = clientIdentityOf(params);
    const tools = await this.fetchTools(wanted === TOOLS ? params : identity);
    const handshake = this.handshakes[tools.version === undefined ? 'legacy' : 'modern'];
    const client = JSON.stringify([tools.version, tools.capabilities]);
    const reading = OTHER_PINNED.map(async (kind): Promise<[ListKind, FetchedList]> => {
      const known = this.others.get(kind);
      if (kind !== wanted && known?.client === client) return [kind, await known.list];
      if (kind !== wanted && !capabilityOf(kind, handshake)) return [kind, { ok: true, pages: [] }];
      const list =
        kind === wanted
          ? this.fetchOther(kind, params, this.timeoutSeconds)
          : this.fetchOther(kind, identity, this.timeoutSeconds * OTHER_LIST_SHARE);
      this.others.set(kind, { client, list });
      return [kind, await list];
    });
    return { ...tools, others: new Map(await Promise.all(reading)) };
  }

  private async fetchOther(kind: ListKind, params: Fields, seconds: number): Promise<FetchedList> {
    const done = new AbortController();
    const source = this.sourceFor(params, done.signal);
    const maxBytes = Math.floor(LIMITS.maxBytes * OTHER_LIST_SHARE);
    const list = await readOtherList(source, kind, { ...LIMITS, maxBytes, seconds });
    done.abort(new Failure({ code: 'interrupted' }));
    if (!list.ok) this.warn({ code: 'unread_list', method: kind.method, reason: list.error.code });
    return { ...list, serverError: source.serverError };
  }

  private async fetchTools(params: Fields): Promise<Omit<ToolList, 'others'>> {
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

  private async fetchUntil(
    deadline: AbortSignal,
    params: Fields,
  ): Promise<Omit<ToolList, 'others'>> {
    const { rpc, handshakes } = this;
    const version = versionOf(params);
    const era = version === undefined ? 'legacy' : 'modern';
    // A client may have sent its `server/discover` to another launch of the guard.
    if (era === 'modern' && !handshakes.modern) {
      const reply = await rpc.request('server/discover', clientIdentityOf(params), deadline);
      this.recordHandshake(era, reply);
    }

    const source = this.sourceFor(params, deadline);
    const pages = await readPages(source, TOOLS, LIMITS);
    return {
      version,
      capabilities: this.capabilitiesOf(params),
      handshake: handshakes[era]?.text ?? '{}',
      pages,
      error: source.serverError,
    };
  }

  /** Sends `params` with each request, and keeps the server's error as JSON text. */
  private sourceFor(params: Fields, deadline: AbortSignal): ListSource & { serverError?: string } {
    const source: ListSource & { serverError?: string } = {
      handshake: this.handshakes[versionOf(params) === undefined ? 'legacy' : 'modern'],
      warn: this.warn,
      request: async (method, page) => {
        const reply = await this.rpc.request(method, { ...params, ...page }, deadline);
        if (!reply.error) return reply;
        const errorReply = new ErrorReply(method, reply);
        source.serverError = errorReply.text;
        throw errorReply;
      },
    };
    return source;
  }
}
