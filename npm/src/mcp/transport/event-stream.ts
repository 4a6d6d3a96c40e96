import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { parseMessage } from '../jsonrpc.js';
import type { Receiver } from './connection.js';

type Body = ReadableStream<Uint8Array>;

/** Tells the SDK that a stream has had its reply, so that it does not try to resume it. */
const BLANK_REPLY = '{"jsonrpc":"2.0","id":0,"result":{}}';

export interface EventStreamOptions {
  receiver: Pick<Receiver, 'receive' | 'drained'>;
  maxBytes: number;
  /** An event was longer than `maxBytes`. Nothing more is read. */
  onTooLarge(): void;
  onStreamEnd(): void;
  /** The server has said how long to wait before reconnecting. */
  onRetry?(ms: number): void;
}

/**
 * Gives the messages in a stream of server-sent events to the receiver. Returns the stream without
 * them, but with what the SDK needs to keep it going: event ids, `retry` and `endpoint`.
 */
export function divertMessages(body: Body, options: EventStreamOptions): Body {
  const { receiver, maxBytes, onTooLarge, onStreamEnd } = options;
  let bytesSinceEvent = 0;
  let forSdk = '';
  const parser = createParser({
    onRetry: (ms) => {
      options.onRetry?.(ms);
      forSdk += `retry: ${ms}\n\n`;
    },
    onEvent: (event) => {
      bytesSinceEvent = 0;
      forSdk += divertEvent(event, receiver);
    },
  });

  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
    async transform(chunk, controller) {
      bytesSinceEvent += chunk.length;
      if (bytesSinceEvent > maxBytes) {
        onTooLarge();
        return controller.terminate();
      }
      // Latin-1 maps each byte to one character, so the receiver gets the bytes that were sent.
      parser.feed(Buffer.from(chunk).toString('latin1'));
      if (forSdk) controller.enqueue(Buffer.from(forSdk, 'latin1'));
      forSdk = '';
      // Waiting comes last, so that no chunk is held back if the connection ends meanwhile.
      await receiver.drained();
    },
  });
  body.pipeTo(writable).then(onStreamEnd, onStreamEnd);
  return readable;
}

/** Returns the event as the SDK should see it. */
function divertEvent(
  { id, event, data }: EventSourceMessage,
  receiver: Pick<Receiver, 'receive'>,
): string {
  const head = `${id ? `id: ${id}\n` : ''}${event ? `event: ${event}\n` : ''}`;
  if (event === 'endpoint') return `${head}data: ${data.trim()}\n\n`;
  if (event && event !== 'message') return '';
  const bytes = Buffer.from(data, 'latin1');
  const message = parseMessage(bytes.toString());
  if (message) void receiver.receive(message, bytes);
  return `${head}data: ${message?.kind === 'reply' ? BLANK_REPLY : ''}\n\n`;
}
