import type { Command } from 'commander';
import type { ListFlags } from '../actions/list-baselines.js';
import { addStoreFlags } from '../baseline/flags.js';
import { addFormatFlags, langFlag } from '../flags.js';

export function addListBaselines(program: Command): void {
  const command = program.command('list-baselines').description('list the servers that are pinned');
  addFormatFlags(command, ['text', 'json']).addOption(langFlag());
  addStoreFlags(command)
    .addHelpText('after', '\nExit codes: 0 listed, 2 a baseline is damaged or cannot be read.')
    .action(async (flags: ListFlags) => {
      const { list } = await import('../actions/list-baselines.js');
      process.exitCode = await list(flags);
    });
}
