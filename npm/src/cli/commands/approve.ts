import type { Command } from 'commander';
import type { ApproveFlags } from '../actions/approve.js';
import { addConsentFlags, addStoreFlags } from '../baseline/flags.js';
import { addFormatFlags, addSettingsFlags, langFlag } from '../flags.js';

const MORE_HELP = `
It does not contact the server. \`forecall check\` prints the command to run.

Exit codes: 0 approved, 1 refused or declined, 2 could not approve.`;

export function addApprove(program: Command): void {
  const collect = (value: string, values: string[] = []) => [...values, value];
  const command = program
    .command('approve')
    .description('show what the last check saw, and pin exactly that')
    .argument('<label>', "the baseline's label, or its id")
    .option('--tool <name>', 'approve only this tool (repeatable)', collect)
    .option('--expect <digest>', 'refuse unless the pending list has this digest');
  addFormatFlags(addConsentFlags(command)).addOption(langFlag());
  addSettingsFlags(addStoreFlags(command))
    .addHelpText('after', MORE_HELP)
    .action(async (label: string, flags: ApproveFlags) => {
      const { approve } = await import('../actions/approve.js');
      process.exitCode = await approve(label, flags);
    });
}
