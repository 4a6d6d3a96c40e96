import { type Command, Option } from 'commander';
import type { Impact } from '../../generated/core.js';
import type { DiffFlags } from '../actions/diff.js';
import { addFormatFlags, addLimitFlags, addSettingsFlags, langFlag } from '../flags.js';

const IMPACTS: Impact[] = [
  'hostile',
  'annotation',
  'breaking',
  'unknown',
  'wording',
  'compatible',
  'none',
];

const MORE_HELP = `
Impacts, worst first:
  hostile     it brings a new high or critical security finding
  annotation  a behaviour hint changed
  breaking    a valid call may now fail, a promise is withdrawn, or a tool is gone
  unknown     the schemas cannot settle it
  wording     text that the model reads is changed or new
  compatible  shown to be harmless

Examples:
  forecall diff old.json new.json
  forecall diff old.json - --fail-on breaking --format json < new.json

Exit codes: 0 no change that fails, 1 a change, 2 bad usage or input.`;

export function addDiff(program: Command): void {
  const command = program
    .command('diff')
    .description('say what changed between two lists, and how much it matters')
    .argument('<old>', 'a tools/list result, a dump or a baseline, or - for stdin')
    .argument('<new>', 'the same, to compare with it');
  addFormatFlags(command)
    .addOption(
      new Option('--fail-on <impact>', 'fail on this impact or worse')
        .choices(IMPACTS)
        .default('compatible', 'any change'),
    )
    .option('--tool <name>', 'compare only this tool, and show it whole')
    .option('--verbose', 'cut nothing short')
    .addOption(langFlag());
  addLimitFlags(addSettingsFlags(command))
    .addHelpText('after', MORE_HELP)
    .action(async (oldFile: string, newFile: string, flags: DiffFlags) => {
      if (oldFile === '-' && newFile === '-') command.error('error: only one list can be stdin');
      const { diff } = await import('../actions/diff.js');
      process.exitCode = await diff({ old: oldFile, new: newFile }, flags);
    });
}
