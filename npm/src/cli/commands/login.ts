import { type Command, InvalidArgumentError } from 'commander';
import type { LoginFlags, LogoutFlags } from '../actions/login.js';
import { langFlag } from '../flags.js';
import { addTargetFlags, requireOneTarget, withTarget } from '../target-flags.js';

/** A person needs longer than a server. */
const TIMEOUT_SECONDS = 300;
const MORE_HELP = `
A client's secret is read from FORECALL_CLIENT_SECRET, and stored for this server only.

Examples:
  forecall login https://example.com/mcp
  forecall login --config .vscode/mcp.json --server notion
  forecall login https://example.com/mcp --client-id ci --client-credentials

Exit codes: 0 signed in, 2 not signed in.`;

export function addLogin(program: Command): void {
  const command = program
    .command('login')
    .description('sign in to a server with OAuth')
    .option('--no-browser', 'only print the address to visit')
    .option(
      '--scope <scopes>',
      'ask for these, separated by spaces, and not those the server names',
    )
    .option('--client-id <id>', 'a client that you have registered')
    .option('--port <port>', 'redirect to http://127.0.0.1:PORT/callback', parsePort)
    .option('--client-credentials', 'sign in as that client, with no browser')
    .addOption(langFlag());
  addUrlFlags(command, TIMEOUT_SECONDS)
    .addHelpText('after', MORE_HELP)
    .action(async () => {
      const { runLogin } = await import('../actions/login.js');
      process.exitCode = await runLogin(withTarget<LoginFlags>(command));
    });
}

export function addLogout(program: Command): void {
  const command = program
    .command('logout')
    .description("revoke and forget a server's tokens")
    .addOption(langFlag());
  addUrlFlags(command).action(async () => {
    const { runLogout } = await import('../actions/login.js');
    process.exitCode = await runLogout(withTarget<LogoutFlags>(command));
  });
}

/** The shared flags, with help only for those that apply to a URL. */
function addUrlFlags(command: Command, timeout?: number): Command {
  addTargetFlags(command, "a server's URL", { hasEra: false }).usage('[options] <url>');
  for (const option of command.options) {
    if (['stdio', 'env', 'cwd'].includes(option.name())) option.hideHelp();
    if (option.name() === 'timeout') option.default(timeout).hideHelp(!timeout);
  }
  return command
    .setOptionValueWithSource('timeout', timeout, 'default')
    .hook('preAction', requireOneTarget);
}

function parsePort(value: string): number {
  const port = Number(value);
  if (!/^\d+$/.test(value) || port > 65_535) throw new InvalidArgumentError('Give a port number.');
  return port;
}
