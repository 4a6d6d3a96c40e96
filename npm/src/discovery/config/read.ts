import { readFileSync, statSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { getNodeValue, type ParseError, parseTree } from 'jsonc-parser';
import { parse as parseToml, TomlError } from 'smol-toml';
import { parseDocument, visit } from 'yaml';
import { Failure } from '../../mcp/errors.js';
import { decodeText } from '../../text/decode.js';

/** `~/.claude.json` also holds history, and grows to tens of megabytes. */
const MAX_BYTES = 2 ** 28;

export const isToml = (file: string): boolean => /\.toml$/i.test(file);
export const isYaml = (file: string): boolean => /\.ya?ml$/i.test(file);

/** TOML, YAML, or JSON with comments and trailing commas. An error gives a place, as the text may be secret. */
export function readConfig(file: string): unknown {
  if (isToml(file)) return readToml(file);
  return isYaml(file) ? readYaml(file) : readJsonc(file);
}

function readYaml(file: string): unknown {
  const document = parseDocument(readText(file), { merge: true, logLevel: 'error' });
  const [error] = document.errors;
  if (error) {
    const { line = 1, col: column = 1 } = error.linePos?.[0] ?? {};
    throw new Failure({ code: 'config_syntax', file, format: 'YAML', line, column });
  }
  visit(document, {
    // An argument such as 1.10, or a long id, would lose digits as a number.
    Scalar(_, node) {
      if (typeof node.value === 'number' && String(node.value) !== node.source)
        node.value = node.source;
    },
  });
  try {
    // Through JSON, which refuses an alias that contains itself.
    return JSON.parse(JSON.stringify(document));
  } catch {
    const reason = 'an alias is undefined, circular or used too often';
    throw new Failure({ code: 'config_unreadable', file, reason });
  }
}

function readToml(file: string): unknown {
  try {
    return parseToml(readText(file), { integersAsBigInt: 'asNeeded' });
  } catch (thrown) {
    if (!(thrown instanceof TomlError)) throw thrown;
    throw new Failure({
      code: 'config_syntax',
      file,
      format: 'TOML',
      line: thrown.line,
      column: thrown.column,
    });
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
  throw new Failure({ code: 'config_syntax', file, format: 'JSON', line: lines.length, column });
}

export function readEnvFile(file: string): Record<string, string> {
  return parseEnv(readText(plainFile(file))) as Record<string, string>;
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
