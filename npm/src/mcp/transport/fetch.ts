// The SDK's HTTP transports keep the session, follow redirects and resume streams. But they also
// parse and rewrite each message, which rounds numbers and drops keys. So they get a `fetch` that
// carries the messages past them as exact text.
import { randomUUID } from 'node:crypto';
import type {
  FetchLike,
  JSONRPCMessage,
  StreamableHTTPClientTransport,
  Transport,
  TransportSendOptions,
} from '@modelcontextprotocol/client';
import { parseMessage } from '../jsonrpc.js';
import type { Outgoing } from './connection.js';
import { divertMessages, type EventStreamOptions } from './event-stream.js';
import { HttpStatusError, UnexpectedBodyError } from './http-errors.js';
import { readBody } from './network.js';

const MAX_ERROR_BODY_BYTES = 1 << 16;

export interface InterceptorOptions extends EventStreamOptions {
  /** What reaches the server. */
  fetch: FetchLike;
  /** Whether replies come in the response to a POST. With HTTP+SSE they come on the one stream. */
  repliesInResponse: boolean;
  /** A GET of this URL for the notification stream is answered with 405, and is never sent. */
  skipStreamAt?: string;
}

/** One call of the SDK's transport, which may take several fetches if it is redirected. */
interface Exchange {
  message?: Outgoing;
  /** What went wrong in the latest fetch. The SDK's own errors say less, and may hold secrets. */
  error?: unknown;
}

/** The `fetch` of one SDK transport. Start the transport, and send on it, through this class. */
export class FetchInterceptor {
  /** The messages being posted, by the placeholder that the SDK takes for their body. */
  private readonly posts = new Map<unknown, Exchange>();
  private readonly stream: Exchange = {};

  constructor(private readonly options: InterceptorOptions) {}

  readonly fetch = async (url: string | URL, init: RequestInit = {}): Promise<Response> => {
    const post = this.posts.get(init.body);
    if (post) return this.intercept(post, url, { ...init, body: post.message?.text });

    if ((init.method ?? 'GET') !== 'GET') return this.options.fetch(url, init);
    const headers = new Headers(init.headers);
    if (String(url) === this.options.skipStreamAt && !headers.has('last-event-id')) {
      return new Response(null, { status: 405 });
    }
    return this.intercept(this.stream, url, init);
  };

  /** Starts the transport. For HTTP+SSE, that opens the stream and waits for its endpoint. */
  async start(transport: Transport): Promise<void> {
    await transport.start().catch((thrown) => {
      throw this.stream.error ?? thrown;
    });
  }

  /** Opens the notification stream. `onEventId` takes each id from which it could be resumed. */
  async listen(
    transport: StreamableHTTPClientTransport,
    lastEventId: string,
    onEventId: (id: string) => void,
  ): Promise<void> {
    await transport.start();
    await transport.resumeStream(lastEventId, { onresumptiontoken: onEventId }).catch((thrown) => {
      this.stream.error ??= thrown;
    });
    if (this.stream.error) throw this.stream.error;
  }

  /** Posts a message. Its reply goes to the receiver, and not to the transport. */
  async send(
    transport: Transport,
    message: Outgoing,
    options?: TransportSendOptions,
  ): Promise<void> {
    const placeholder = randomUUID();
    const body = JSON.stringify(placeholder);
    const post: Exchange = { message };
    // The SDK reads the fields to choose headers, and calls `toJSON` to make the body.
    const fields = message.kind === 'invalid' ? {} : { ...message.value };
    Object.defineProperty(fields, 'toJSON', { value: () => placeholder });
    this.posts.set(body, post);
    try {
      await transport.send(fields as JSONRPCMessage, options);
    } catch (thrown) {
      post.error ??= thrown;
    }
    this.posts.delete(body);
    if (post.error) throw post.error;
  }

  private async intercept(exchange: Exchange, url: string | URL, init: RequestInit) {
    exchange.error = undefined;
    try {
      return await this.read(await this.options.fetch(url, init), exchange);
    } catch (thrown) {
      exchange.error = thrown;
      throw thrown;
    }
  }

  /** Returns the response as the SDK should see it. */
  private async read(response: Response, exchange: Exchange): Promise<Response> {
    const { body, status, statusText, headers } = response;
    const withBody = (content: BodyInit | null) =>
      new Response(content, { status, statusText, headers });
    if (!response.ok) {
      // The SDK acts on redirects, so it gets the response as it came, but for a size limit.
      const bytes = await readBody(response, MAX_ERROR_BODY_BYTES);
      exchange.error = new HttpStatusError(response, bytes.toString());
      return withBody(body && bytes);
    }
    if (body && status !== 202 && hasType(response, 'text/event-stream')) {
      return withBody(divertMessages(body, this.options));
    }
    const { message } = exchange;
    if (!message) {
      exchange.error = new HttpStatusError(response, 'not text/event-stream');
      await body?.cancel();
      return withBody(null);
    }
    const mayBeRequest = message.kind === 'request' || message.kind === 'invalid';
    if (status === 202 || !mayBeRequest || !this.options.repliesInResponse) {
      await body?.cancel();
      const isUnanswered = message.kind === 'request' && this.options.repliesInResponse;
      if (isUnanswered) exchange.error = new UnexpectedBodyError('');
      return withBody(null);
    }
    exchange.error = await this.readReply(response, message);
    // After a 202, the SDK does not look for a reply in the body.
    return new Response(null, { status: 202, headers });
  }

  /** Gives the body to the receiver. Returns an error unless it is the reply to `sent`. */
  private async readReply(response: Response, sent: Outgoing): Promise<Error | undefined> {
    const { receiver, maxBytes, onTooLarge } = this.options;
    const bytes = await readBody(response, maxBytes);
    if (bytes.length > maxBytes) return void onTooLarge();
    const text = bytes.toString();
    if (!hasType(response, 'application/json')) {
      return new UnexpectedBodyError(`not application/json: ${text}`);
    }
    const message = parseMessage(text);
    if (message) void receiver.receive(message, bytes);
    const isReply = message?.kind === 'reply' && sent.kind === 'request' && message.id === sent.id;
    return isReply ? undefined : new UnexpectedBodyError(text);
  }
}

function hasType({ headers }: Response, mediaType: string): boolean {
  return headers.get('content-type')?.toLowerCase().startsWith(mediaType) ?? false;
}
