import { PassThrough, type Readable } from 'node:stream';

/** Far more than a pipe holds, yet a limit for a server that writes until it is killed. */
const MAX_READ_AHEAD_BYTES = 4 << 20;

/** A server's output, which can still be read after its pipe has been closed. */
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

  /** Empties the pipe from now on, however slow the reader is. */
  readToEnd(): void {
    this.limit = this.writableLength + MAX_READ_AHEAD_BYTES;
    this.source.resume();
  }
}
