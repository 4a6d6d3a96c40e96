import type { Command } from 'commander';
import type { DumpFlags } from '../actions/dump.js';
import { addLimitFlags, langFlag } from '../flags.js';
import { addTargetFlags, requireOneTarget, withTarget } from '../target-flags.js';

const MORE_HELP = `
Examples:
  forecall dump -o tools.json -- npx -y @modelcontextprotocol/server-filesystem .
  forecall dump -o tools.json https://example.com/mcp --header "Authorization: Bearer $TOKEN"
  forecall dump --config .vscode/mcp.json --server github

Exit codes: 0 written, 2 nothing was written.`;

export function addDump(program: Command): void {
  const command = program
    .command('dump')
    .description("save a server's tools exactly as it sends them")
    .option('-o, --output <file>', 'write to this file instead of stdout')
    .addOption(langFlag());
  addTargetFlags(command, "a server's URL, or its command after --");
  addLimitFlags(command)
    .addHelpText('after', MORE_HELP)
    .hook('preAction', requireOneTarget)
    .action(async () => {
      const { dump } = await import('../actions/dump.js');
      process.exitCode = await dump(withTarget<DumpFlags>(command));
    });
}
