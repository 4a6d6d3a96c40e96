import { type Command, InvalidArgumentError, Option } from 'commander';
import type { CiFormat } from '../flags.js';
import { addTargetFlags, requireOneTarget } from '../target-flags.js';

export type Format = 'text' | 'json' | 'sarif' | CiFormat;

export function formatFlag(...formats: Format[]): Option {
  return new Option('--format <format>', 'how to print the result')
    .choices(formats)
    .default('text');
}

export function baselineDirFlag(otherwise: string): Option {
  return new Option('--baseline-dir <dir>', `keep baselines here, not in ${otherwise}`).argParser(
    parseFilled,
  );
}

export function addStoreFlags(command: Command): Command {
  return command
    .optionsGroup('Store:')
    .addOption(baselineDirFlag('.forecall/baselines'))
    .option('--global', "use the user's data directory and settings, not the project's");
}

export function addConsentFlags(command: Command): Command {
  return command
    .option('--accept-findings', 'pin even what has high or critical security findings')
    .option('-y, --yes', 'do not ask');
}

/** The flags that name a server, and its baseline. */
export function addPinTargetFlags(command: Command): Command {
  command.option(
    '--label <label>',
    "the baseline's name (default: the server's name in its config, or the target)",
    parseFilled,
  );
  return addTargetFlags(
    command,
    "a JSON file, - for stdin, a server's URL, or its command after --",
  ).hook('preAction', requireOneTarget);
}

/** An unset shell variable must not quietly choose another baseline. */
export function parseFilled(value: string): string {
  if (value === '') throw new InvalidArgumentError('It must not be empty.');
  return value;
}
