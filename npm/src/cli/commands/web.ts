import { type Command, InvalidArgumentError } from 'commander';
import type { WebFlags } from '../actions/web.js';
import { langFlag } from '../flags.js';

/** Fixed, since a browser keeps the page for offline use by its address. */
const DEFAULT_PORT = 4680;

export function addWeb(program: Command): void {
  program
    .command('web')
    .description('serve the linter as a web page, to this machine only')
    .option(
      '--port <number>',
      'listen on this port, or on any free one if 0',
      parsePort,
      DEFAULT_PORT,
    )
    .addOption(langFlag())
    .action(async (flags: WebFlags) => {
      const { web } = await import('../actions/web.js');
      process.exitCode = await web(flags);
    });
}

function parsePort(value: string): number {
  if (!/^\d+$/.test(value) || Number(value) > 65535) {
    throw new InvalidArgumentError('Give a whole number from 0 to 65535.');
  }
  return Number(value);
}
