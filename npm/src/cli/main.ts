#!/usr/bin/env node
import { CommanderError } from 'commander';
import { escapeText } from '../text/escape.js';
import { ExitCode } from './exit-code.js';
import { createProgram } from './program.js';

for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    // A reader such as `head` may leave early. The verdict, and so the exit code, still stands.
    if (error.code === 'EPIPE') return;
    if (stream === process.stdout)
      console.error(`error: cannot write the result: ${error.message}`);
    process.exit(ExitCode.error);
  });
}

const args = process.argv.slice(2);
createProgram(args[0])
  .parseAsync(args.length > 0 ? args : ['--help'], { from: 'user' })
  .catch((error: unknown) => {
    // Commander has printed its own errors. Left to Node, any other would exit with 1, a verdict.
    const isCommanders = error instanceof CommanderError;
    if (!isCommanders) console.error(`error: ${escapeText(String(error))}`);
    process.exitCode = isCommanders && error.exitCode === 0 ? ExitCode.passed : ExitCode.error;
  });
