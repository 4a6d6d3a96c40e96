import type { Command } from 'commander';
import type { CheckFlags } from '../actions/check.js';
import { addPinTargetFlags, addStoreFlags } from '../baseline/flags.js';
import { addFormatFlags, addSettingsFlags, failOnFlag, langFlag } from '../flags.js';
import { withTarget } from '../target-flags.js';

const MORE_HELP = `
The first check pins a server. Later ones never change that baseline: they keep
what they saw for \`forecall approve\`. Without --fail-on, every finding fails but
a cosmetic change and a low-confidence security finding.

Examples:
  forecall check -- npx -y @modelcontextprotocol/server-memory
  forecall check --config .mcp.json --server github
  forecall check --all
  forecall check https://example.com/mcp --no-auto-baseline --format sarif

Exit codes: 0 passed, 1 a change or a security finding, 2 could not check.`;

export function addCheck(program: Command): void {
  const command = program
    .command('check')
    .description("compare a server's tools with their baseline, and scan them");
  addFormatFlags(command)
    .option('--verbose', 'show every change in full', false)
    .addOption(failOnFlag())
    .option('--auto-baseline', 'pin a server that has no baseline (default, unless CI is set)')
    .option('--no-auto-baseline', 'do not pin a server that has no baseline')
    .addOption(langFlag());
  addPinTargetFlags(addSettingsFlags(addStoreFlags(command)))
    .addHelpText('after', MORE_HELP)
    .action(async () => {
      const { check } = await import('../actions/check.js');
      process.exitCode = await check(withTarget<CheckFlags>(command));
    });
}
