import { type Command, Option } from 'commander';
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
    .argument('[label]', "the baseline's label, or its id")
    .addOption(
      new Option('--all', 'go through everything pending, one server at a time').conflicts([
        'tool',
        'expect',
        'acceptFindings',
      ]),
    )
    .option('--tool <name>', 'approve only this tool (repeatable)', collect)
    .option('--expect <digest>', 'refuse unless the pending list has this digest');
  addFormatFlags(addConsentFlags(command)).addOption(langFlag());
  addSettingsFlags(addStoreFlags(command))
    .addHelpText('after', MORE_HELP)
    .action(async (label: string | undefined, flags: ApproveFlags) => {
      if (Boolean(flags.all) === (label !== undefined))
        command.error('error: give a label, or --all');
      if (flags.all && flags.format !== 'text') command.error('error: --all prints only text');
      const { approve, approveAll } = await import('../actions/approve.js');
      process.exitCode = await (label === undefined ? approveAll(flags) : approve(label, flags));
    });
}
