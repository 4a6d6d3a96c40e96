import { type Command, InvalidArgumentError, Option } from 'commander';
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

export const CI_FORMATS = ['github', 'markdown'] as const;
export type CiFormat = (typeof CI_FORMATS)[number];

export type Format = 'text' | 'json' | 'sarif' | CiFormat;

/** Every command with a report prints text and JSON. `more` are its other formats. */
export function addFormatFlags(command: Command, ...more: Format[]): Command {
  return command
    .addOption(
      new Option('--format <format>', 'how to print the report')
        .choices(['text', 'json', ...more])
        .default('text'),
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

/** The most that the core's 32-bit sizes can hold. */
const MAX_LIMIT = 2 ** 32 - 1;

function parseLimit(value: string): number {
  if (!/^[1-9]\d*$/.test(value) || Number(value) > MAX_LIMIT) {
    throw new InvalidArgumentError(`Give a whole number from 1 to ${MAX_LIMIT}.`);
  }
  return Number(value);
}
