import { createParser, type EventSourceMessage } from 'eventsource-parser';
import type { Wire } from './wire.js';

type Body = ReadableStream<Uint8Array>;
type Receiver = Pick<Wire, 'receive' | 'break'>;

/** Reading stops as soon as it passes `maxBytes`, so a longer result means a body that was cut off. */
export async function readBody(body: Body, maxBytes: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of body) {
    chunks.push(chunk);
    length += chunk.length;
    if (length > maxBytes) break;
  }
  return Buffer.concat(chunks);
}

/**
 * A stream of server-sent events, with each message replaced by what the wire makes of it.
 * `onEnd` learns whether the server gave an event id, with which the SDK can resume the stream.
 */
export function relayEvents(
  body: Body,
  wire: Receiver,
  maxBytes: number,
  onEnd: (canResume: boolean) => void,
): Body {
  let canResume = false;
  let bytesSinceEvent = 0;
  let relayed = '';
  const parser = createParser({
    onRetry: (ms) => {
      relayed += `retry: ${ms}\n\n`;
    },
    onEvent: (event) => {
      canResume ||= Boolean(event.id);
      bytesSinceEvent = 0;
      relayed += relayEvent(event, wire);
    },
  });

  const relay = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      bytesSinceEvent += chunk.length;
      if (bytesSinceEvent > maxBytes) {
        wire.break({ code: 'input_too_large', limit: maxBytes });
        return controller.terminate();
      }
      // Latin-1 is one character for each byte, so the wire gets the bytes that were sent.
      parser.feed(Buffer.from(chunk).toString('latin1'));
      if (relayed) controller.enqueue(Buffer.from(relayed, 'latin1'));
      relayed = '';
    },
  });
  const finish = () => onEnd(canResume);
  body.pipeTo(relay.writable).then(finish, finish);
  return relay.readable;
}

function relayEvent({ id, event, data }: EventSourceMessage, wire: Receiver): string {
  const head = `${id ? `id: ${id}\n` : ''}${event ? `event: ${event}\n` : ''}`;
  if (event === 'endpoint') return `${head}data: ${data.trim()}\n\n`;
  if (event && event !== 'message') return '';
  const message = wire.receive(Buffer.from(data, 'latin1'));
  const json = typeof message === 'string' ? '' : JSON.stringify(message);
  return `${head}data: ${Buffer.from(json).toString('latin1')}\n\n`;
}
