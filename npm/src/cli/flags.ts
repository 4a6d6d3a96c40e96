import { type Command, InvalidArgumentError, Option } from 'commander';
import { FORMAT_NAMES, type Format } from '../emit/formats.js';
import { type Lang, LIMITS, type Threshold } from '../generated/core.js';

const LANGS: Lang[] = ['en', 'ja'];
const THRESHOLDS: Threshold[] = [
  'critical',
  'major',
  'minor',
  'high',
  'medium',
  'low',
  'any',
  'none',
];

/** A command that reports diagnostics takes every format. One that only lists things takes fewer. */
export function addFormatFlags(command: Command, formats: Format[] = FORMAT_NAMES): Command {
  return command
    .addOption(
      new Option('--format <format>', 'how to print the report').choices(formats).default('text'),
    )
    .addOption(new Option('--json', 'the same as --format json').implies({ format: 'json' }))
    .hook('preAction', () => {
      const { format, json } = command.opts();
      if (json && format !== 'json') command.error(`error: --json contradicts --format ${format}`);
    });
}

export function langFlag(): Option {
  return new Option('--lang <lang>', 'language of the output').choices(LANGS).default('en');
}

export function logFlag(): Option {
  return new Option('--log <file>', 'append each decision to this file, as JSON Lines');
}

export function failOnFlag(): Option {
  return new Option('--fail-on <severity>', 'fail on a finding this severe or worse').choices(
    THRESHOLDS,
  );
}

/** Read them with `loadSettings`. `otherwise` says which file the command finds by itself. */
export function addSettingsFlags(
  command: Command,
  otherwise = 'the nearest forecall.config.json',
): Command {
  return command
    .optionsGroup('Settings:')
    .option('--settings <file>', `use this file, not ${otherwise}`)
    .option('--no-settings', 'use no settings file');
}

export function addLimitFlags(command: Command): Command {
  return command
    .optionsGroup('Limits:')
    .option('--max-bytes <count>', 'refuse a larger input', parseLimit, LIMITS.maxBytes)
    .option('--max-tools <count>', 'refuse a longer list', parseLimit, LIMITS.maxTools);
}

export function parseScore(value: string): number {
  if (!/^(\d+\.?\d*|\.\d+)$/.test(value) || Number(value) > 100) {
    throw new InvalidArgumentError('Give a number from 0 to 100.');
  }
  return Number(value);
}

/** The core holds sizes in 32 bits. */
const MAX_LIMIT = 2 ** 32 - 1;

export function parseLimit(value: string): number {
  if (!/^[1-9]\d*$/.test(value) || Number(value) > MAX_LIMIT) {
    throw new InvalidArgumentError(`Give a whole number from 1 to ${MAX_LIMIT}.`);
  }
  return Number(value);
}
