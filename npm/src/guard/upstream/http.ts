import {
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import type { Lang } from '../../generated/core.js';
import { describeError } from '../../locales/errors.js';
import type { CaptureError } from '../../mcp/errors.js';
import { endpointOf } from '../../mcp/http-syntax.js';
import { NOT_STREAMABLE, UNSUPPORTED_VERSION } from '../../mcp/negotiate.js';
import { addressOf } from '../../mcp/secrets/describe.js';
import type { UrlTarget } from '../../mcp/types.js';
import { within } from '../../mcp/within.js';
import {
  ErrorCode,
  errorText,
  type Fields,
  type Id,
  idOf,
  type Message,
  NO_ID,
  type Request,
  readMessage,
  replyText,
  type Unreadable,
  versionOf,
} from '../message.js';
import { paramHeaders } from './param-headers.js';
import { carrying, HttpRefusal, tappedFetch } from './tap.js';
import { type Downstream, linger, type Outgoing, type Upstream } from './upstream.js';

const GOODBYE_MS = 700;
const HANDSHAKE = ['initialize', 'notifications/initialized'];

/** A server at a URL. Every request gets a reply, if only the guard's word on why it has none. */
export class HttpUpstream implements Upstream {
  readonly ended: Promise<CaptureError>;
  private end: (error: CaptureError) => void = () => {};
  private transport: Transport;
  /** Requests may overtake each other, but not the steps of the handshake. */
  private turn: Promise<unknown>;
  private readonly open = new Map<Id, { request: Request; stream: AbortController }>();

  constructor(
    private readonly target: UrlTarget,
    private readonly client: Downstream,
    private readonly lang: Lang,
  ) {
    this.ended = new Promise((resolve) => {
      this.end = resolve;
    });
    this.transport = this.connect(target.sse === true);
    this.turn = this.transport.start().catch((thrown) => this.end(this.explain(thrown)));
  }

  send(message: Outgoing, tool?: Fields): void {
    if (message.kind === 'request') {
      this.open.set(message.id, { request: message, stream: new AbortController() });
    } else if (message.kind === 'notification' && message.method === 'notifications/cancelled') {
      const id = idOf(message.params.requestId) ?? NO_ID;
      const cancelled = this.open.get(id);
      this.open.delete(id);
      // In the modern era, to cancel is to hang up.
      if (cancelled && versionOf(cancelled.request.params)) {
        cancelled.stream.abort();
        return;
      }
    }
    const posted = this.turn.then(() => this.post(message, tool));
    if ('method' in message && HANDSHAKE.includes(message.method)) this.turn = posted;
  }

  ready(): undefined {}

  async close(): Promise<void> {
    const { transport } = this;
    if (transport instanceof StreamableHTTPClientTransport)
      await within(GOODBYE_MS, transport.terminateSession());
    await transport.close();
  }

  private connect(isSse: boolean): Transport {
    const { url, headers } = endpointOf(this.target);
    const fetch = tappedFetch({
      receive: (message) => this.receive(message),
      ready: () => this.client.ready(),
      break: (error) => this.end(error),
      // With HTTP+SSE, the one stream is the session.
      onStreamEnd: () => isSse && this.end(this.explain(undefined)),
    });
    const Kind = isSse ? SSEClientTransport : StreamableHTTPClientTransport;
    return new Kind(url, { requestInit: { headers }, fetch });
  }

  private async post(message: Outgoing, tool?: Fields): Promise<void> {
    const { transport } = this;
    const id = message.kind === 'request' ? message.id : NO_ID;
    const { request, stream } = this.open.get(id) ?? {};
    if (id !== NO_ID && !request) return;
    const isModern = request && versionOf(request.params);
    const mirrored = isModern ? paramHeaders(tool?.inputSchema, request.params.arguments) : [];
    const isUnanswered = () => request !== undefined && this.open.get(id)?.request === request;
    try {
      await transport.send(carrying(message.text), {
        headers: Object.fromEntries(mirrored),
        requestSignal: isModern ? stream?.signal : undefined,
        onRequestStreamEnd: () => isUnanswered() && this.fail(id, undefined),
      });
    } catch (thrown) {
      if (request?.method === 'initialize' && this.wantsSse(thrown))
        return this.retryOnSse(request);
      if (isUnanswered()) this.fail(id, thrown);
      // The session is over, and only the client can open another.
      const hasSession = transport.sessionId !== undefined;
      if (hasSession && thrown instanceof HttpRefusal && thrown.status === 404) {
        await linger(this.client, GOODBYE_MS, () => this.open.size === 0);
        this.end(this.explain(thrown));
      }
    }
  }

  private wantsSse(thrown: unknown): boolean {
    if (!(thrown instanceof HttpRefusal) || this.transport instanceof SSEClientTransport)
      return false;
    const code = thrown.body?.kind === 'reply' ? thrown.body.error?.code : undefined;
    return NOT_STREAMABLE.includes(thrown.status) && code !== UNSUPPORTED_VERSION;
  }

  private async retryOnSse(request: Request): Promise<void> {
    const transport = this.connect(true);
    try {
      await transport.start();
    } catch (thrown) {
      await transport.close();
      return this.fail(request.id, thrown);
    }
    this.transport = transport;
    await this.post(request);
  }

  private receive(message: Message | Unreadable): void {
    if (message.kind === 'reply') {
      const version = message.result?.protocolVersion;
      const isGreeting = this.open.get(message.id)?.request.method === 'initialize';
      if (isGreeting && typeof version === 'string') this.transport.setProtocolVersion?.(version);
      this.open.delete(message.id);
    }
    void this.client.receive(message);
  }

  /** A client tells an old server from a new one by the error that its probe gets. */
  private fail(id: Id, thrown: unknown): void {
    const body = thrown instanceof HttpRefusal ? thrown.body : undefined;
    const error = body?.kind === 'reply' && body.error && body.members.get('error');
    const text = error
      ? replyText(id, 'error', error)
      : errorText(id, ErrorCode.internal, describeError(this.explain(thrown), this.lang));
    this.receive(readMessage(Buffer.from(text)) as Message);
  }

  /** Only codes: the words of an error may be the server's, or hold a secret. */
  private explain(thrown: unknown): CaptureError {
    const { status, code, cause } = Object(thrown);
    const httpStatus = status ?? (typeof code === 'number' ? code : undefined);
    if (httpStatus === 401 || httpStatus === 403)
      return { code: 'unauthorized', status: httpStatus };
    if (httpStatus) return { code: 'http_error', status: httpStatus, detail: '' };
    const url = addressOf(this.target.url, this.target.secrets);
    if (cause?.code === 'ECONNREFUSED') return { code: 'connection_refused', url };
    return { code: 'connection_failed', url, reason: cause?.code ?? 'no reply' };
  }
}
