import {
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import type { CaptureError } from '../errors.js';
import { endpointOf } from '../http-syntax.js';
import {
  ErrorCode,
  type Fields,
  type Id,
  type InvalidMessage,
  idOf,
  type Message,
  NO_ID,
  type Request,
  versionOf,
} from '../jsonrpc.js';
import type { UrlTarget } from '../types.js';
import { waitAtMost } from '../wait.js';
import { waitForReplies } from './backpressure.js';
import type {
  Connection,
  ConnectionOptions,
  Outgoing,
  Receiver,
  RequestFailure,
} from './connection.js';
import { FetchInterceptor } from './fetch.js';
import { HttpStatusError, streamEnded, toCaptureError } from './http-errors.js';
import { paramHeaders } from './param-headers.js';

/** How long the end of a session may take. A client gives the guard one second to exit. */
const SESSION_END_MS = 700;
const HANDSHAKE_METHODS = ['initialize', 'notifications/initialized'];
/** How a server that has only HTTP+SSE answers a POST to its URL. */
const NOT_STREAMABLE_STATUSES = [400, 404, 405];

/** One of the SDK's transports, with the `fetch` that it was given. */
interface SdkTransport {
  transport: Transport;
  interceptor: FetchInterceptor;
  /** Resolves when the first of its event streams ends. */
  streamEnd: Promise<void>;
}

interface PendingRequest {
  request: Request;
  abort: AbortController;
}

/**
 * A server at a URL, over Streamable HTTP. If the server refuses `initialize` the way that an older
 * one does, the connection falls back to HTTP+SSE.
 */
export class HttpConnection implements Connection {
  private end: (error: CaptureError) => void = () => {};
  readonly ended = new Promise<CaptureError>((resolve) => {
    this.end = resolve;
  });
  private sdk: SdkTransport;
  /** The latest step of the handshake. Messages wait for it, but not for each other. */
  private handshake: Promise<unknown>;
  private readonly pending = new Map<Id, PendingRequest>();

  constructor(
    private readonly target: UrlTarget,
    private readonly receiver: Receiver,
    private readonly options: ConnectionOptions,
  ) {
    this.sdk = this.createTransport(target.sse === true);
    this.handshake = this.start().catch((thrown) => this.end(this.failureOf(thrown).error));
  }

  get kind(): Connection['kind'] {
    return this.sdk.transport instanceof SSEClientTransport ? 'sse' : 'streamable-http';
  }

  send(message: Outgoing, tool?: Fields): void {
    if (message.kind === 'request') {
      this.pending.set(message.id, { request: message, abort: new AbortController() });
    } else if (message.kind === 'notification' && message.method === 'notifications/cancelled') {
      const id = idOf(message.params.requestId) ?? NO_ID;
      const cancelled = this.pending.get(id);
      this.pending.delete(id);
      // A modern request is cancelled by closing its stream, with no notification.
      if (cancelled && versionOf(cancelled.request.params)) {
        cancelled.abort.abort();
        return;
      }
    }
    const posted = this.handshake.then(() => this.post(message, tool));
    if ('method' in message && HANDSHAKE_METHODS.includes(message.method)) this.handshake = posted;
  }

  drained(): undefined {}

  async close(): Promise<void> {
    const { transport } = this.sdk;
    if (transport instanceof StreamableHTTPClientTransport) {
      await waitAtMost(SESSION_END_MS, transport.terminateSession());
    }
    await transport.close();
  }

  private createTransport(isSse: boolean): SdkTransport {
    const { maxBytes, listen } = this.options;
    const { url, headers } = endpointOf(this.target);
    let onStreamEnd = () => {};
    const streamEnd = new Promise<void>((resolve) => {
      onStreamEnd = resolve;
    });
    const interceptor = new FetchInterceptor({
      receiver: {
        receive: (message, bytes) => this.receive(message, bytes),
        drained: () => this.receiver.drained(),
      },
      maxBytes,
      repliesInResponse: !isSse,
      skipStreamAt: isSse || listen ? undefined : url.href,
      onTooLarge: () => this.end({ code: 'input_too_large', limit: maxBytes }),
      onStreamEnd,
    });
    // Both transports follow a redirect, or an SSE endpoint, only within the URL's origin.
    const Kind = isSse ? SSEClientTransport : StreamableHTTPClientTransport;
    const transport = new Kind(url, { requestInit: { headers }, fetch: interceptor.fetch });
    return { transport, interceptor, streamEnd };
  }

  private async start(): Promise<void> {
    const { transport, interceptor, streamEnd } = this.sdk;
    await interceptor.start(transport);
    // With HTTP+SSE, the session lasts as long as its one stream.
    if (this.kind === 'sse') void streamEnd.then(() => this.end(streamEnded(this.target)));
  }

  private async post(message: Outgoing, tool?: Fields): Promise<void> {
    const { transport, interceptor } = this.sdk;
    try {
      if (message.kind === 'request') await this.postRequest(message, tool);
      else await interceptor.send(transport, message);
    } catch (thrown) {
      if (message.kind === 'request') {
        if (this.needsSse(message, thrown)) return this.fallBackToSse(message, thrown);
        this.fail(message, this.failureOf(thrown));
      }
      // The server has ended the session, and only a new handshake could open another.
      const isNotFound = thrown instanceof HttpStatusError && thrown.response.status === 404;
      if (isNotFound && transport.sessionId !== undefined) void this.endAfterReplies(thrown);
    }
  }

  private async postRequest(request: Request, tool?: Fields): Promise<void> {
    const { transport, interceptor } = this.sdk;
    const pending = this.pending.get(request.id);
    // It may have been cancelled while it waited for the handshake.
    if (pending?.request !== request) return;
    const isModern = versionOf(request.params) !== undefined;
    const headers = isModern ? paramHeaders(tool?.inputSchema, request.params.arguments) : [];
    await interceptor.send(transport, request, {
      headers: Object.fromEntries(headers),
      requestSignal: isModern ? pending.abort.signal : undefined,
      onRequestStreamEnd: () => this.fail(request, { error: streamEnded(this.target) }),
    });
  }

  private needsSse({ method }: Request, thrown: unknown): boolean {
    return (
      method === 'initialize' &&
      this.kind !== 'sse' &&
      thrown instanceof HttpStatusError &&
      NOT_STREAMABLE_STATUSES.includes(thrown.response.status) &&
      thrown.reply?.error?.code !== ErrorCode.unsupportedVersion
    );
  }

  private async fallBackToSse(initialize: Request, postError: unknown): Promise<void> {
    const streamable = this.sdk;
    const sse = this.createTransport(true);
    this.sdk = sse;
    try {
      await this.start();
    } catch (thrown) {
      this.sdk = streamable;
      await sse.transport.close();
      const failure = this.failureOf(thrown);
      // If there is no event stream either, the response to the POST says more.
      const hasNoStream = failure.error.code === 'http_error';
      return this.fail(initialize, hasNoStream ? this.failureOf(postError) : failure);
    }
    await this.post(initialize);
  }

  private receive(message: Message | InvalidMessage, bytes: Buffer): Promise<void> | undefined {
    if (message.kind === 'reply') {
      const version = message.result?.protocolVersion;
      const method = this.pending.get(message.id)?.request.method;
      if (method === 'initialize' && typeof version === 'string') {
        this.sdk.transport.setProtocolVersion?.(version);
      }
      this.pending.delete(message.id);
    }
    return this.receiver.receive(message, bytes);
  }

  /** Does nothing if the request has been answered or cancelled. */
  private fail(request: Request, failure: RequestFailure): void {
    if (this.pending.get(request.id)?.request !== request) return;
    this.pending.delete(request.id);
    this.receiver.requestFailed(request, failure);
  }

  private async endAfterReplies(thrown: unknown): Promise<void> {
    await waitForReplies(this.receiver, SESSION_END_MS, () => this.pending.size === 0);
    this.end(this.failureOf(thrown).error);
  }

  private failureOf(thrown: unknown): RequestFailure {
    const error = toCaptureError(thrown, this.target, this.options.quote);
    return { error, reply: thrown instanceof HttpStatusError ? thrown.reply : undefined };
  }
}
