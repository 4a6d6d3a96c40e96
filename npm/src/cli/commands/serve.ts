import { type Command, Option } from 'commander';
import type { ServeFlags } from '../actions/serve.js';
import { baselineDirFlag } from '../baseline/flags.js';
import { addSettingsFlags, langFlag, logFlag } from '../flags.js';

const MORE_HELP = `
Its tools are baseline_server, check_server, list_baselines and lint_server.
They cannot renew a pin. They connect to any URL, and run a command that your
clients' configs start. For any other, your client asks you first.`;

export function addServe(program: Command): void {
  const command = program
    .command('serve')
    .description('offer pinning and linting as an MCP server, on stdio')
    .addOption(baselineDirFlag("the user's data directory"))
    .option(
      '--configured-only',
      "accept only the names of the clients' servers, never a command or URL",
    )
    .addOption(
      new Option(
        '--allow-any-command',
        'run any command that a model names, without asking',
      ).conflicts('configuredOnly'),
    )
    .addOption(logFlag())
    .addOption(langFlag());
  addSettingsFlags(command, "the user's forecall.config.json")
    .addHelpText('after', MORE_HELP)
    .action(async (flags: ServeFlags) => {
      const { serve } = await import('../actions/serve.js');
      process.exitCode = await serve(flags);
    });
}
