import { PassThrough, type Readable } from 'node:stream';

/** Far more than a pipe holds, but bounded, since a server may write until it is killed. */
const MAX_READ_AHEAD_BYTES = 4 << 20;

/** A buffer behind a server's pipe, so that a slow reader loses nothing when the pipe is closed. */
export class ReadAhead extends PassThrough {
  private limit = this.writableHighWaterMark;

  constructor(private readonly source: Readable) {
    super();
    source.on('data', (chunk) => {
      if (!this.write(chunk) && this.writableLength >= this.limit) source.pause();
    });
    source.once('close', () => this.end());
    this.on('drain', () => source.resume());
  }

  /** Lifts backpressure, so that what is left in the pipe moves into the buffer. */
  readToEnd(): void {
    this.limit = this.writableLength + MAX_READ_AHEAD_BYTES;
    this.source.resume();
  }
}
