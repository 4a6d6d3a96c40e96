import {
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import type { CaptureError } from './errors.js';
import { readBody, relayEvents } from './http-body.js';
import { endpointOf } from './http-syntax.js';
import { addressOf } from './secrets/describe.js';
import type { Transcript } from './transcript.js';
import type { UrlTarget } from './types.js';
import { type Link, Wire } from './wire.js';
import { within } from './within.js';

const ERROR_BODY_BYTES = 1 << 16;
const GOODBYE_MS = 1000;
const NO_STREAM = 'not text/event-stream';

/** The SDK's HTTP transports, over a `fetch` that passes every reply through the wire. */
export class HttpLink implements Link {
  readonly wire: Wire;
  private readonly url: URL;
  private readonly headers: Headers;
  private current?: Transport;

  constructor(
    private readonly target: UrlTarget,
    private readonly transcript: Transcript,
    private readonly maxBytes: number,
  ) {
    this.wire = new Wire(transcript);
    ({ url: this.url, headers: this.headers } = endpointOf(target));
  }

  transport(): Transport {
    // Both follow a redirect, or an SSE endpoint, only within the origin.
    const Kind = this.target.sse ? SSEClientTransport : StreamableHTTPClientTransport;
    this.current = new Kind(this.url, {
      requestInit: { headers: this.headers },
      fetch: (url, init) => this.fetch(url, init ?? {}),
    });
    return this.current;
  }

  async close(): Promise<void> {
    if (this.current instanceof StreamableHTTPClientTransport) {
      await within(GOODBYE_MS, this.current.terminateSession());
    }
    await this.current?.close();
  }

  private async fetch(url: string | URL, init: RequestInit): Promise<Response> {
    const isResuming = new Headers(init.headers).has('last-event-id');
    // A capture has no use for the stream of notifications.
    if (init.method === 'GET' && !this.target.sse && !isResuming) {
      return new Response(null, { status: 405 });
    }
    const message = typeof init.body === 'string' ? JSON.parse(init.body) : undefined;
    if (message) this.wire.sent(message);
    const isAwaited = () => message !== undefined && this.wire.awaits(message);
    try {
      const response = await fetch(url, init);
      return await (response.ok ? this.relay(response, isAwaited) : this.refused(response));
    } catch (error) {
      if (!init.signal?.aborted) this.wire.refusal = this.networkError(error);
      throw error;
    }
  }

  private async relay(response: Response, isAwaited: () => boolean): Promise<Response> {
    const { body, status, headers } = response;
    if (!body) return response;
    if (status !== 202 && /^text\/event-stream/i.test(headers.get('content-type') ?? '')) {
      const events = relayEvents(body, this.wire, this.maxBytes, (canResume) => {
        if (this.target.sse || (!canResume && isAwaited())) {
          this.wire.break(this.networkError(new Error('the stream ended before the reply')));
        }
      });
      return new Response(events, { status, headers });
    }
    // What acknowledges a notification, or a request whose reply comes on the event stream.
    if (status === 202 || this.target.sse) {
      const wantedStream = this.wire.method === undefined;
      if (wantedStream) this.wire.refusal = { code: 'http_error', status, detail: NO_STREAM };
      await body.cancel();
      return new Response(null, { status, headers });
    }
    const bytes = await readBody(body, this.maxBytes);
    if (bytes.length > this.maxBytes) {
      this.wire.break({ code: 'input_too_large', limit: this.maxBytes });
      return new Response(null, { status, headers });
    }
    const message = this.wire.receive(bytes);
    if (typeof message !== 'string') return new Response(JSON.stringify(message), { headers });
    this.wire.refusal = { code: 'invalid_reply', detail: this.transcript.excerpt(String(bytes)) };
    return new Response(null, { status, headers });
  }

  private async refused(response: Response): Promise<Response> {
    const { status, headers } = response;
    const bytes = response.body ? await readBody(response.body, ERROR_BODY_BYTES) : Buffer.of();
    const location = headers.get('location');
    if (status === 401 || status === 403) {
      this.wire.refusal = { code: 'unauthorized', status };
    } else if (status < 400 && location && URL.canParse(location, response.url)) {
      const address = addressOf(new URL(location, response.url).href);
      this.wire.refusal = { code: 'redirected', location: this.transcript.excerpt(address) };
    } else {
      this.wire.refusal = { code: 'http_error', status, ...this.explanation(bytes, headers) };
    }
    return new Response(bytes.length > 0 ? String(bytes) : null, { status, headers });
  }

  private explanation(body: Buffer, headers: Headers): { detail: string; rpcCode?: number } {
    const excerpt = (text: string) => this.transcript.excerpt(text);
    try {
      const { code, message } = JSON.parse(String(body)).error;
      return { detail: excerpt(message), ...(Number.isInteger(code) && { rpcCode: code }) };
    } catch {
      const isPage = headers.get('content-type')?.includes('html');
      return { detail: isPage ? '' : excerpt(String(body)) };
    }
  }

  private networkError(error: unknown): CaptureError {
    const url = addressOf(this.target.url, this.target.secrets);
    const { code, message } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
    if (code === 'ECONNREFUSED') return { code: 'connection_refused', url };
    if (message === 'bad port') return { code: 'blocked_port', url };
    return {
      code: 'connection_failed',
      url,
      reason: this.transcript.excerpt(message || `${code}`),
    };
  }
}
