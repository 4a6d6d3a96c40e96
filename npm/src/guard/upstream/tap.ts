// A `fetch` for the SDK's transports. They keep the session, follow redirects and resume streams,
// while each message passes them by as exact text: they would round its numbers and drop its keys.
import type { JSONRPCMessage } from '@modelcontextprotocol/client';
import type { CaptureError } from '../../mcp/errors.js';
import { readBody, relayEvents } from '../../mcp/http-body.js';
import { type Message, readMessage, type Unreadable } from '../message.js';
import { MAX_LINE_BYTES } from './upstream.js';

const ERROR_BODY_BYTES = 1 << 16;
/** For the SDK, which insists on a message in a JSON body. */
const NOTHING = '{"jsonrpc":"2.0","method":"notifications/none"}';

export interface Listener {
  receive(message: Message | Unreadable): void;
  ready(): Promise<void> | undefined;
  break(error: CaptureError): void;
  onStreamEnd(): void;
}

/** A POST that the server answered with an error status. */
export class HttpRefusal extends Error {
  constructor(
    readonly status: number,
    readonly body: Message | Unreadable | undefined,
  ) {
    super(`HTTP ${status}`);
  }
}

/** What to hand a transport: it routes by the fields, and `tappedFetch` posts the text. */
export function carrying(text: string): JSONRPCMessage {
  let fields = {};
  try {
    fields = Object(JSON.parse(text));
  } catch {
    // Under `--warn-only`, even this goes to the server.
  }
  return Object.defineProperty(fields, 'toJSON', { value: () => text }) as JSONRPCMessage;
}

export function tappedFetch(listener: Listener): typeof fetch {
  const wire = {
    break: (error: CaptureError) => listener.break(error),
    receive(bytes: Buffer): JSONRPCMessage | 'ignored' {
      const message = readMessage(bytes);
      if (message) listener.receive(message);
      // A stream that has had its reply is not resumed.
      return message?.kind === 'reply' ? { jsonrpc: '2.0', id: 0, result: {} } : 'ignored';
    },
  };
  return async (url, init) => {
    const sent = typeof init?.body === 'string' ? JSON.parse(init.body) : undefined;
    const response = await fetch(url, { ...init, body: sent });
    const { body, status, headers } = response;
    if (!response.ok) {
      const bytes = body ? await readBody(body, ERROR_BODY_BYTES) : Buffer.of();
      if (sent !== undefined && status >= 400) throw new HttpRefusal(status, readMessage(bytes));
      return new Response(null, { status, headers });
    }
    if (!body) return response;
    const type = headers.get('content-type') ?? '';
    if (/^text\/event-stream/i.test(type)) {
      const paced = new TransformStream<Uint8Array, Uint8Array>({
        async transform(chunk, controller) {
          // In this order, so that no chunk is held back when the connection ends.
          controller.enqueue(chunk);
          await listener.ready();
        },
      });
      const events = relayEvents(
        body.pipeThrough(paced),
        wire,
        MAX_LINE_BYTES,
        listener.onStreamEnd,
      );
      return new Response(events, { status, headers });
    }
    const bytes = await readBody(body, MAX_LINE_BYTES);
    if (bytes.length > MAX_LINE_BYTES)
      wire.break({ code: 'input_too_large', limit: MAX_LINE_BYTES });
    else if (/^application\/json/i.test(type) && status !== 202) wire.receive(bytes);
    return new Response(NOTHING, { status, headers });
  };
}
