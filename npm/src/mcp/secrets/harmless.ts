// Settings that cannot be a secret. Both the name and the value must be on a fixed list, since
// neither is enough alone: `--pin 8080` and `--host user:password@db` are secrets.
import { isSecretName } from './recognise.js';

/** The last word of a flag or a variable, and the values that it may have. */
const SETTINGS: [name: RegExp, value: RegExp][] = [
  [/^(port|timeout|retries|workers|concurrency|ms|seconds)$/, /^\d{1,6}(ms|s|m)?$/],
  [/^(host|hostname|bind)$/, /^(localhost|127\.0\.0\.1|0\.0\.0\.0|::1?)$/],
  [/^transport$/, /^(stdio|sse|http|streamable-?http)$/i],
  [/^(level|loglevel|log)$/, /^(trace|debug|info|warn|warning|error|critical|silent|off)$/i],
  [/^(env|environment|mode)$/, /^(development|staging|production|test|read-?only)$/i],
  [/^(debug|verbose|headless|readonly|only|enabled|disabled)$/, /^(true|false|0|1)$/i],
];

export function isHarmlessSetting(name: string, value: string): boolean {
  const words = name.toLowerCase().split(/[-_]/);
  const last = words.at(-1) ?? '';
  return (
    !words.some(isSecretName) &&
    SETTINGS.some(([names, values]) => names.test(last) && values.test(value))
  );
}

/** Whether `word` is `--name=value` or `NAME=value`, or the value after `--name`, and is harmless. */
export function isHarmlessArgument(word: string, previous = ''): boolean {
  const [, name, value = ''] = /^(--[a-z-]+|[A-Z_]+)=(.*)$/s.exec(word) ?? [];
  if (name !== undefined) return !isSecretName(previous) && isHarmlessSetting(name, value);
  return /^--[a-z-]+$/.test(previous) && isHarmlessSetting(previous, word);
}
