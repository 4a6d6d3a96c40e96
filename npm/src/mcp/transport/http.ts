import { randomUUID } from 'node:crypto';
import { SSEClientTransport, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { watchSignIn } from '../auth/store.js';
import type { CaptureError } from '../errors.js';
import { endpointOf } from '../http-syntax.js';
import { objectText } from '../json-text.js';
import {
  type Fields,
  type Id,
  type InvalidMessage,
  idOf,
  type Message,
  NO_ID,
  parseMessage,
  type Reply,
  type Request,
  versionOf,
} from '../jsonrpc.js';
import type { UrlTarget } from '../types.js';
import { waitAtMost } from '../wait.js';
import type {
  Connection,
  ConnectionOptions,
  Outgoing,
  Receiver,
  RequestFailure,
} from './connection.js';
import { HttpStatusError, streamEnded, toCaptureError } from './http-errors.js';
import { keepListening } from './notification-stream.js';
import { paramHeaders } from './param-headers.js';
import {
  listeningTransport,
  type SdkOptions,
  type SdkTransport,
  sseTransport,
  streamableTransport,
} from './sdk-transport.js';
import { serverFetch } from './server-fetch.js';

/** How long the end of a session may take. A client gives the guard one second to exit. */
const SESSION_END_MS = 700;
const INITIALIZED = 'notifications/initialized';
const HANDSHAKE_METHODS = ['initialize', INITIALIZED];
/** How a server that has only HTTP+SSE answers a POST to its URL. */
const NOT_STREAMABLE_STATUSES = [400, 404, 405];
/** The errors that only a modern server sends: a wrong header, capability or protocol version. */
const MODERN_ERROR_CODES: unknown[] = [-32020, -32021, -32022];

interface PendingRequest {
  request: Request;
  abort: AbortController;
  /** For a request of the connection's own: takes the reply, or nothing if there is none. */
  settle?: (reply?: Reply) => void;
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
  private readonly url: URL;
  private readonly sdkOptions: SdkOptions;
  private sdk: SdkTransport;
  /** The latest step of the handshake. Messages wait for it, but not for each other. */
  private handshake: Promise<unknown>;
  private readonly pending = new Map<Id, PendingRequest>();
  /** The latest `initialize`, which is repeated when the session expires. */
  private initialize?: Request;
  /** Opens the next session, and says whether it could. Requests that expire together share one. */
  private renewal?: Promise<boolean>;
  private sessionCount = 0;
  /** Whether the server has answered more than the handshake in this session. */
  private hasWorked = false;
  private readonly resent = new WeakSet<Request>();
  private readonly closing = new AbortController();
  private listening?: AbortController;
  private stopWatchingSignIn?: () => void;

  constructor(
    private readonly target: UrlTarget,
    private readonly receiver: Receiver,
    private readonly options: ConnectionOptions,
  ) {
    const { maxBytes, maxRetryWaitMs } = options;
    this.url = endpointOf(target).url;
    this.sdkOptions = {
      fetch: serverFetch(target, maxRetryWaitMs),
      receiver: {
        receive: (message, bytes) => this.receive(message, bytes),
        drained: () => receiver.drained(),
      },
      maxBytes,
      onTooLarge: () => this.end({ code: 'input_too_large', limit: maxBytes }),
    };
    this.sdk = streamableTransport(this.url, this.sdkOptions);
    this.handshake = this.sdk.interceptor.start(this.sdk.transport);
  }

  get kind(): Connection['kind'] {
    return this.target.sse || this.hasSseStream ? 'sse' : 'streamable-http';
  }

  private get hasSseStream(): boolean {
    return this.sdk.transport instanceof SSEClientTransport;
  }

  send(message: Outgoing, tool?: Fields): void {
    if (message.kind === 'request') {
      this.pending.set(message.id, { request: message, abort: new AbortController() });
      if (message.method === 'initialize') this.initialize = message;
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
    const opensSse = this.target.sse && !this.hasSseStream;
    if (opensSse || ('method' in message && HANDSHAKE_METHODS.includes(message.method))) {
      this.handshake = posted;
    }
  }

  drained(): undefined {}

  async close(): Promise<void> {
    this.closing.abort();
    this.listening?.abort();
    this.stopWatchingSignIn?.();
    const { transport } = this.sdk;
    if (transport instanceof StreamableHTTPClientTransport) {
      await waitAtMost(SESSION_END_MS, transport.terminateSession());
    }
    await transport.close();
  }

  private async post(message: Outgoing, tool?: Fields): Promise<void> {
    const session = this.sessionCount;
    try {
      if (this.target.sse && !this.hasSseStream) await this.openSse();
      if (message.kind === 'request') await this.postRequest(message, tool);
      else await this.sdk.interceptor.send(this.sdk.transport, message);
    } catch (thrown) {
      if (message.kind === 'request') {
        if (this.needsSse(message, thrown)) return this.fallBackToSse(message, thrown);
        if (await this.canResend(message, thrown, session)) return this.resend(message, tool);
        this.fail(message, this.failureOf(thrown));
      }
    }
    if (message.kind === 'notification' && message.method === INITIALIZED) this.listen();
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
      !MODERN_ERROR_CODES.includes(thrown.reply?.error?.code)
    );
  }

  private async fallBackToSse(initialize: Request, postError: unknown): Promise<void> {
    try {
      await this.openSse();
    } catch (thrown) {
      const failure = this.failureOf(thrown);
      // If there is no event stream either, the response to the POST says more.
      const hasNoStream = failure.error.code === 'http_error';
      return this.fail(initialize, hasNoStream ? this.failureOf(postError) : failure);
    }
    await this.post(initialize);
  }

  private async openSse(): Promise<void> {
    const streamable = this.sdk;
    const sse = sseTransport(this.url, this.sdkOptions);
    this.sdk = sse;
    try {
      await sse.interceptor.start(sse.transport);
    } catch (thrown) {
      this.sdk = streamable;
      await sse.transport.close();
      throw thrown;
    }
    // With HTTP+SSE, the session lasts as long as its one stream.
    void sse.streamEnd.then(() => this.end(streamEnded(this.target)));
  }

  private listen(): void {
    const { transport } = this.sdk;
    if (!this.options.listen || this.closing.signal.aborted) return;
    if (!(transport instanceof StreamableHTTPClientTransport)) return;
    this.listening?.abort();
    this.listening = new AbortController();
    const stream = {
      createTransport: (onRetry: (ms: number) => void) =>
        listeningTransport(this.url, { ...this.sdkOptions, onRetry }, transport),
      onReconnected: () => this.receiver.reconnected?.(),
      onSessionExpired: () => void this.renewSession(),
    };
    void keepListening(stream, this.listening.signal);
  }

  /** A 404 in a session means that the session has expired, and that the request did not run. */
  private async canResend(request: Request, thrown: unknown, session: number): Promise<boolean> {
    const isNotFound = thrown instanceof HttpStatusError && thrown.response.status === 404;
    const isInSession =
      this.sdk.transport.sessionId !== undefined && request.method !== 'initialize';
    if (!isNotFound || !isInSession || this.resent.has(request)) return false;
    return session < this.sessionCount || this.renewSession();
  }

  private resend(request: Request, tool?: Fields): void {
    if (this.pending.get(request.id)?.request !== request) return;
    this.pending.delete(request.id);
    this.resent.add(request);
    if (this.receiver.resend) this.receiver.resend(request);
    else this.send(request, tool);
  }

  private renewSession(): Promise<boolean> {
    this.renewal ??= this.repeatHandshake().finally(() => {
      this.renewal = undefined;
    });
    this.handshake = this.renewal;
    return this.renewal;
  }

  /** The receiver has had its handshake, so it does not see this one. */
  private async repeatHandshake(): Promise<boolean> {
    if (!this.initialize || this.closing.signal.aborted) return false;
    const id = JSON.stringify(`forecall-${randomUUID()}`);
    const members = new Map([...this.initialize.members, ['id', id]]);
    const request = parseMessage(objectText(members)) as Request;
    this.initialize = request;
    const reply = await new Promise<Reply | undefined>((settle) => {
      this.pending.set(id, { request, abort: new AbortController(), settle });
      this.postRequest(request).catch(() => settle(undefined));
    });
    this.pending.delete(id);
    if (!reply?.result) return false;
    await this.post(parseMessage(`{"jsonrpc":"2.0","method":"${INITIALIZED}"}`) as Message);
    this.sessionCount++;
    // The receiver answers this with a request, so a server that drops every session would loop.
    if (this.hasWorked) this.receiver.reconnected?.();
    this.hasWorked = false;
    return true;
  }

  private receive(message: Message | InvalidMessage, bytes: Buffer): Promise<void> | undefined {
    if (message.kind === 'reply') {
      const version = message.result?.protocolVersion;
      // Loosely, as clients match ids: a server may answer `0` with `"0"`.
      const isHandshake = String(message.value.id) === String(this.initialize?.value.id);
      if (isHandshake && typeof version === 'string') {
        this.sdk.transport.setProtocolVersion?.(version);
      }
      this.hasWorked ||= !isHandshake;
      const settle = this.pending.get(message.id)?.settle;
      this.pending.delete(message.id);
      if (settle) return void settle(message);
    }
    return this.receiver.receive(message, bytes);
  }

  /** Does nothing if the request has been answered or cancelled. */
  private fail(request: Request, failure: RequestFailure): void {
    const pending = this.pending.get(request.id);
    if (pending?.request !== request) return;
    this.pending.delete(request.id);
    if ('login' in failure.error) this.awaitSignIn();
    if (pending.settle) pending.settle();
    else this.receiver.requestFailed(request, failure);
  }

  /** A client that was refused its list does not ask again until it is told to. */
  private awaitSignIn(): void {
    if (!this.options.listen || this.closing.signal.aborted) return;
    this.stopWatchingSignIn?.();
    this.stopWatchingSignIn = watchSignIn(this.target, () => this.receiver.reconnected?.());
  }

  private failureOf(thrown: unknown): RequestFailure {
    const error = toCaptureError(thrown, this.target, this.options.quote);
    // The server's own words would hide the command that signs in.
    const hasReply = thrown instanceof HttpStatusError && !('login' in error);
    return { error, reply: hasReply ? thrown.reply : undefined };
  }
}
