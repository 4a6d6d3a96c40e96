// The framing of the stdio transport: one message on each line.
import { setImmediate } from 'node:timers/promises';
import type { CaptureError } from '../errors.js';
import { parseMessage } from '../jsonrpc.js';
import type { Receiver } from './connection.js';

const LF = 0x0a;
/** How often to yield to the event loop, so that a flood of lines cannot delay timers and signals. */
const LINES_PER_TURN = 1000;

class LineTooLong extends Error {}

/**
 * Gives each line of a stream to the receiver, reading only as fast as the receiver keeps up.
 * Resolves at the end of the stream, or with an error as soon as a line passes `maxBytes`.
 */
export async function readMessages(
  stream: AsyncIterable<Buffer>,
  receiver: Pick<Receiver, 'receive' | 'drained'>,
  maxBytes: number,
): Promise<CaptureError | undefined> {
  let count = 0;
  try {
    for await (const line of readLines(stream, maxBytes)) {
      if (++count % LINES_PER_TURN === 0) await setImmediate();
      const message = parseMessage(line.toString());
      if (message) await receiver.receive(message, line);
      await receiver.drained();
    }
  } catch (thrown) {
    if (thrown instanceof LineTooLong) return { code: 'input_too_large', limit: maxBytes };
    throw thrown;
  }
  return undefined;
}

/** Splits at LF only. `readline` would also split at a CR, and has no limit on a line's length. */
async function* readLines(stream: AsyncIterable<Buffer>, maxBytes: number): AsyncGenerator<Buffer> {
  let pieces: Buffer[] = [];
  let length = 0;
  for await (const chunk of stream) {
    for (let start = 0; start < chunk.length; ) {
      const found = chunk.indexOf(LF, start);
      const end = found < 0 ? chunk.length : found;
      pieces.push(chunk.subarray(start, end));
      length += end - start;
      if (length > maxBytes) throw new LineTooLong();
      start = end + 1;
      if (found < 0) break;
      yield Buffer.concat(pieces, length);
      pieces = [];
      length = 0;
    }
  }
  if (length > 0) yield Buffer.concat(pieces, length);
}
