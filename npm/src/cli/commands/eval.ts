import { type Command, Option } from 'commander';
import type { EvalFlags } from '../actions/eval.js';
import { addFormatFlags, addLimitFlags, langFlag, parseLimit, parseScore } from '../flags.js';
import { reportFlag } from '../lint/report-flag.js';
import { addTargetFlags, requireOneTarget, withTarget } from '../target-flags.js';

const MAX_TRIALS = 1000;
const MODEL_FLAGS = ['baseUrl', 'apiKeyEnv', 'trials', 'concurrency'];

const MORE_HELP = `
Without --model, it tests offline whether a keyword search finds each case's tool.
With it, the list and the requests are sent to --base-url. No tool is ever called.

Examples:
  forecall eval --cases cases.yaml --init tools.json
  forecall eval --cases cases.yaml -- node server.js
  forecall eval --cases cases.yaml tools.json --model qwen3 --base-url http://localhost:11434/v1

Exit codes: 0 passed, 1 a case failed, 2 bad usage or input, or the run did not finish.`;

export function addEval(program: Command): void {
  const command = program
    .command('eval')
    .description('test whether the right tool is found and called')
    .option('--cases <file>', 'requests and their tools, in YAML or JSON', 'forecall.cases.yaml')
    .addOption(
      new Option('--init', 'write a starting file of cases').conflicts(['model', 'base', 'report']),
    )
    .addOption(
      new Option('--top <count>', 'how high a search must rank the tool (default: 5)')
        .argParser(parseLimit)
        .conflicts('model'),
    )
    .option('--base <file>', 'an older list to compare with')
    .option('--fail-under <percent>', 'fail only if the pass rate is below this', parseScore);
  addFormatFlags(command)
    .addOption(reportFlag())
    .option('--verbose', 'show the cases that pass too')
    .addOption(langFlag())
    .optionsGroup('Model:')
    .option('--model <name>', 'ask this model which tool to call')
    .option('--base-url <url>', 'its OpenAI-compatible endpoint')
    .option('--api-key-env <name>', 'the variable with its key (default: FORECALL_API_KEY)')
    .option('--trials <count>', 'how often to run each case', parseLimit, 1)
    .option('--concurrency <count>', 'how many requests to send at once', parseLimit, 4);
  addTargetFlags(command, "a JSON file, - for stdin, a server's URL, or its command after --");
  addLimitFlags(command)
    .addHelpText('after', MORE_HELP)
    .hook('preAction', requireOneTarget)
    .hook('preAction', checkUsage)
    .action(async () => {
      const { evaluate } = await import('../actions/eval.js');
      process.exitCode = await evaluate(withTarget<EvalFlags>(command));
    });
}

function checkUsage(command: Command): void {
  const { model, baseUrl, trials, cases, base, target } = withTarget<EvalFlags>(command);
  if ([cases, base, ...target.operands].filter((path) => path === '-').length > 1) {
    command.error('error: only one input can be stdin');
  }
  if (trials > MAX_TRIALS) command.error(`error: --trials is at most ${MAX_TRIALS}`);
  if (model === undefined) {
    const stray = command.options.find((option) => {
      const name = option.attributeName();
      return MODEL_FLAGS.includes(name) && command.getOptionValueSource(name) === 'cli';
    });
    if (stray) command.error(`error: ${stray.long} needs --model`);
  } else if (baseUrl === undefined) {
    command.error('error: --model needs --base-url; there is no default endpoint');
  } else if (!isPlainHttpUrl(baseUrl)) {
    // The value is not repeated, as it may hold a secret.
    command.error('error: --base-url must be an http or https URL, with no password or query');
  }
}

function isPlainHttpUrl(text: string): boolean {
  if (!URL.canParse(text)) return false;
  const { protocol, username, password, search, hash } = new URL(text);
  return /^https?:$/.test(protocol) && !(username || password || search || hash);
}
