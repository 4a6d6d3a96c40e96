import type { Command } from 'commander';
import type { ForgetFlags } from '../actions/forget.js';
import { addStoreFlags } from '../baseline/flags.js';
import { langFlag } from '../flags.js';

const MORE_HELP = `
Exit codes: 0 removed, 1 declined, 2 could not remove.`;

export function addForget(program: Command): void {
  const command = program
    .command('forget')
    .description("remove a server's pin")
    .argument('<label>', "the baseline's label, or its id")
    .option('-y, --yes', 'do not ask')
    .addOption(langFlag());
  addStoreFlags(command)
    .addHelpText('after', MORE_HELP)
    .action(async (label: string, flags: ForgetFlags) => {
      const { forget } = await import('../actions/forget.js');
      process.exitCode = await forget(label, flags);
    });
}
