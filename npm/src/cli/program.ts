import { Command } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { LINT_VERSION } from '../generated/core.js';
import { escapeText } from '../text/escape.js';
import { addApprove } from './commands/approve.js';
import { addBaseline } from './commands/baseline.js';
import { addCheck } from './commands/check.js';
import { addDiff } from './commands/diff.js';
import { addDump } from './commands/dump.js';
import { addEval } from './commands/eval.js';
import { addExplain } from './commands/explain.js';
import { addForget } from './commands/forget.js';
import { addGuard } from './commands/guard.js';
import { addLint } from './commands/lint.js';
import { addListBaselines } from './commands/list-baselines.js';
import { addLogin, addLogout } from './commands/login.js';
import { addServe } from './commands/serve.js';
import { addServers } from './commands/servers.js';
import { addWeb } from './commands/web.js';

/** Each declares its flags. All but `lint` import their action only when it runs. */
const COMMANDS = [
  addLint,
  addEval,
  addDump,
  addBaseline,
  addCheck,
  addApprove,
  addForget,
  addListBaselines,
  addServers,
  addDiff,
  addGuard,
  addServe,
  addLogin,
  addLogout,
  addExplain,
  addWeb,
];

/** Matches commander's error for a mistyped flag. The group leaves out its value, which may be a secret. */
const UNKNOWN_FLAG = /^(error: unknown option '(?:--[^=']*|-.)).*'/s;

/**
 * Declares the commands up to `wanted`, which saves `lint` about 3 ms. If `wanted` is no command,
 * all are declared, for the help and for suggestions.
 */
export function createProgram(wanted: string | undefined): Command {
  const program = new Command('forecall')
    .description(manifest.description)
    .version(
      `forecall ${manifest.version} (scoring rules v${LINT_VERSION})`,
      '-v, --version',
      'show the version',
    )
    .helpOption('-h, --help', 'show this help')
    .helpCommand('help [command]', 'show the help for a command')
    .configureOutput({
      // An error repeats the argument, which may be a name copied from a server.
      outputError: (text, write) =>
        write(text.replace(UNKNOWN_FLAG, "$1'").split('\n').map(escapeText).join('\n')),
    })
    .showHelpAfterError()
    .exitOverride();

  for (const add of COMMANDS) {
    add(program);
    if (program.commands.at(-1)?.name() === wanted) break;
  }
  for (const command of program.commands) {
    const name = `forecall ${command.name()}`;
    command.showHelpAfterError(`Usage: ${name} ${command.usage()}\nSee \`${name} --help\`.`);
  }
  return program;
}
