import { fstatSync, writeFileSync } from 'node:fs';
import { hasLostWrite } from '../files/lost-writes.js';
import { ExitCode } from './exit-code.js';

/** Makes it exit 2 if anything that is written to stdout, stderr or a file does not arrive whole. */
export function exitOnFailedWrites(): void {
  // Node ignores this signal, and the write fails with EFBIG. signal-exit would die of it.
  process.on('SIGXFSZ', () => {});
  process.once('exit', () => {
    if (hasLostWrite()) process.exitCode = ExitCode.error;
  });
  for (const stream of [process.stdout, process.stderr]) {
    const fail = (error: NodeJS.ErrnoException) => {
      // A reader such as `head` may leave early. The verdict, and so the exit code, still stands.
      if (error.code === 'EPIPE') return;
      if (stream === process.stdout) {
        console.error(`error: cannot write the result: ${error.message}`);
      }
      process.exit(ExitCode.error);
    };
    stream.on('error', fail);
    if (!fstatSync(stream.fd).isFile()) continue;
    // Node's stream for a file makes one system call, and ignores how much of the chunk it took.
    stream._write = (chunk: Buffer, _encoding, done) => {
      try {
        writeFileSync(stream.fd, chunk);
      } catch (error) {
        fail(error as NodeJS.ErrnoException);
      }
      done();
    };
  }
}
