import type { Command } from 'commander';
import type { ExplainFlags } from '../actions/explain.js';
import { langFlag } from '../flags.js';

export function addExplain(program: Command): void {
  program
    .command('explain')
    .description('list the rules, or explain one with examples')
    .argument('[code]', "a finding's code, such as no_usage_context")
    .addOption(langFlag())
    .action(async (code: string | undefined, flags: ExplainFlags) => {
      const { explain } = await import('../actions/explain.js');
      process.exitCode = explain(code, flags);
    });
}
