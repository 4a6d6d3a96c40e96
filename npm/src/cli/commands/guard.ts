import type { Command } from 'commander';
import type { GuardFlags } from '../actions/guard.js';
import { baselineDirFlag, labelFlag } from '../baseline/flags.js';
import { addSettingsFlags, langFlag, logFlag } from '../flags.js';
import { addTargetFlags, requireOneTarget, withTarget } from '../target-flags.js';

const MORE_HELP = `
It goes in a client's config, in the server's place. To get the entry:
  forecall guard --print-config --config FILE --server NAME`;

export function addGuard(program: Command): void {
  const command = program
    .command('guard')
    .description('stand between a client and a server, and withhold what is not approved')
    .addOption(labelFlag())
    .addOption(baselineDirFlag("the user's data directory"))
    .option('--warn-only', 'report, and block nothing')
    .addOption(logFlag())
    .option('--print-config', 'print the entry of --config and --server, wrapped in the guard')
    .addOption(langFlag());
  addTargetFlags(command, "a server's URL, or its command after --", { hasEra: false });
  addSettingsFlags(command, "the user's forecall.config.json")
    .addHelpText('after', MORE_HELP)
    .hook('preAction', requireOneTarget)
    .action(async () => {
      const { guard } = await import('../actions/guard.js');
      process.exitCode = await guard(withTarget<GuardFlags>(command));
    });
}
