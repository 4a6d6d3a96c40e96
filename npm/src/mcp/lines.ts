const LF = 0x0a;

export class LineTooLong extends Error {}

/**
 * The lines of a stream, as bytes and without their LF. Nothing else ends a line: `readline`
 * would also split at a CR. The stream is read only as fast as lines are taken.
 *
 * @throws {LineTooLong} as soon as a line passes `maxBytes`, without waiting for its end.
 */
export async function* readLines(
  stream: AsyncIterable<Buffer>,
  maxBytes: number,
): AsyncGenerator<Buffer> {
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
