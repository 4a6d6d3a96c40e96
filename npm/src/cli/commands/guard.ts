import { type Command, Option } from 'commander';
import type { GuardFlags } from '../actions/guard.js';
import { baselineDirFlag, labelFlag } from '../baseline/flags.js';
import { addSettingsFlags, langFlag, logFlag } from '../flags.js';
import { addTargetFlags, requireOneTarget, withTarget } from '../target-flags.js';

const MORE_HELP = `
It goes in a client's config, in the server's place. To put it there:
  forecall guard --install --all
  forecall guard --install --config FILE [--server NAME]`;

export function addGuard(program: Command): void {
  const command = program
    .command('guard')
    .description('stand between a client and a server, and withhold what is not approved')
    .addOption(labelFlag())
    .addOption(baselineDirFlag("the user's data directory"))
    .option('--warn-only', 'report, and block nothing')
    .addOption(logFlag())
    .option('--print-config', 'print the entry of --config and --server, wrapped in the guard')
    .addOption(langFlag())
    .optionsGroup("Clients' configs:")
    .addOption(
      new Option('--install', 'put servers behind the guard').conflicts([
        'uninstall',
        'printConfig',
      ]),
    )
    .addOption(
      new Option('--uninstall', 'give the entries back as they were').conflicts('printConfig'),
    )
    .option('--all', "with either, every server in the user's own configs")
    .option('-y, --yes', 'with either, do not ask');
  addTargetFlags(command, "a server's URL, or its command after --", { hasEra: false })
    .addOption(
      new Option('--url-env <variable>', 'the variable that holds the URL').conflicts('url'),
    )
    .option(
      '--header-env <header>',
      '"Name: VARIABLE" or "Name: Bearer VARIABLE" (repeatable)',
      (value, values: string[] = []) => [...values, value],
    );
  addSettingsFlags(command, "the user's forecall.config.json")
    .addHelpText('after', MORE_HELP)
    .hook('preAction', checkUsage)
    .action(async () => {
      const { guard } = await import('../actions/guard.js');
      process.exitCode = await guard(withTarget<GuardFlags>(command));
    });
}

function checkUsage(command: Command): void {
  const { install, uninstall, all, yes, label, urlEnv, headerEnv, target } =
    withTarget<GuardFlags>(command);
  if (!install && !uninstall) {
    if (all || yes) command.error('error: --all and --yes go with --install or --uninstall');
    if (urlEnv === undefined) requireOneTarget(command);
    return;
  }
  const { config, server, operands, timeout: _, ...others } = target;
  const hasOthers = [...operands, ...Object.values(others), urlEnv, headerEnv].some(Boolean);
  if (hasOthers || (all ? (config ?? server) !== undefined : config === undefined)) {
    command.error('error: name the entries with --all, or with --config FILE [--server NAME]');
  }
  if (label !== undefined && server === undefined) command.error('error: --label needs --server');
}
