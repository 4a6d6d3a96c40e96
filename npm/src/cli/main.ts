#!/usr/bin/env node
import { CommanderError } from 'commander';
import { escapeText } from '../text/escape.js';
import { ExitCode } from './exit-code.js';
import { exitOnFailedWrites } from './failed-writes.js';
import { createProgram } from './program.js';

exitOnFailedWrites();

const args = process.argv.slice(2);
createProgram(args[0])
  .parseAsync(args.length > 0 ? args : ['--help'], { from: 'user' })
  .catch((error: unknown) => {
    // Commander has printed its own errors. Node would exit with 1 for any other, which means "failed".
    const isCommanderError = error instanceof CommanderError;
    if (!isCommanderError) console.error(`error: ${escapeText(String(error))}`);
    process.exitCode = isCommanderError && error.exitCode === 0 ? ExitCode.passed : ExitCode.error;
  });
