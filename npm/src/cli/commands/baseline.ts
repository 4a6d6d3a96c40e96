import type { Command } from 'commander';
import type { BaselineFlags } from '../actions/baseline.js';
import { addConsentFlags, addPinTargetFlags, addStoreFlags } from '../baseline/flags.js';
import { addFormatFlags, addSettingsFlags, failOnFlag, langFlag } from '../flags.js';
import { withTarget } from '../target-flags.js';

const MORE_HELP = `
Over a different baseline it shows the changes, and asks. Without a terminal,
it needs --yes.

Examples:
  forecall baseline -- npx -y @modelcontextprotocol/server-memory
  forecall baseline tools.json --label notes
  forecall baseline --all

Exit codes: 0 pinned, 1 refused or declined, 2 could not pin.`;

export function addBaseline(program: Command): void {
  const command = program.command('baseline').description("pin a server's tools as they are now");
  addFormatFlags(addConsentFlags(command))
    // GuardBee's scripts pass the same flags to `baseline` and `check`. Here it has no effect.
    .addOption(failOnFlag().hideHelp())
    .addOption(langFlag());
  addPinTargetFlags(addSettingsFlags(addStoreFlags(command)))
    .addHelpText('after', MORE_HELP)
    .action(async () => {
      const { baseline } = await import('../actions/baseline.js');
      process.exitCode = await baseline(withTarget<BaselineFlags>(command));
    });
}
