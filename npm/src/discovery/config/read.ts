import { readFileSync, statSync } from 'node:fs';
import { getNodeValue, type ParseError, parseTree } from 'jsonc-parser';
import { parse as parseToml, TomlError } from 'smol-toml';
import { Failure } from '../../mcp/errors.js';
import { decodeText } from '../../text/decode.js';

/** `~/.claude.json` also holds history, and grows to tens of megabytes. */
const MAX_BYTES = 2 ** 28;

export const isToml = (file: string): boolean => /\.toml$/i.test(file);

/** TOML, or JSON with comments and trailing commas. An error gives a place, as the text may be secret. */
export function readConfig(file: string): unknown {
  return isToml(file) ? readToml(file) : readJsonc(file);
}

function readToml(file: string): unknown {
  try {
    return parseToml(readText(file), { integersAsBigInt: 'asNeeded' });
  } catch (thrown) {
    if (!(thrown instanceof TomlError)) throw thrown;
    throw new Failure({ code: 'config_syntax', file, line: thrown.line, column: thrown.column });
  }
}

function readJsonc(file: string): unknown {
  const text = readText(file);
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    value = tree && getNodeValue(tree);
  } catch {
    throw new Failure({ code: 'config_unreadable', file, reason: 'nested too deeply' });
  }
  if (!errors[0]) return value;
  const lines = text.slice(0, errors[0].offset).split(/\r\n?|\n/);
  const column = (lines.at(-1)?.length ?? 0) + 1;
  throw new Failure({ code: 'config_syntax', file, line: lines.length, column });
}

export function readText(file: string): string {
  try {
    return decodeText(readFileSync(file));
  } catch (error) {
    throw unreadable(file, error);
  }
}

/** For a path that the user did not type: a repository can link it to a device that never ends. */
export function plainFile(file: string): string {
  try {
    const stats = statSync(file);
    if (stats.isFile() && stats.size <= MAX_BYTES) return file;
    throw new Error(stats.isFile() ? 'it is too large' : 'it is not a regular file');
  } catch (error) {
    throw unreadable(file, error);
  }
}

function unreadable(file: string, error: unknown): Failure {
  const { code, message } = error as NodeJS.ErrnoException;
  return new Failure({ code: 'config_unreadable', file, reason: code ?? message });
}
