import { readFileSync } from 'node:fs';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { getNodeValue, type ParseError, parseTree } from 'jsonc-parser';
import { Failure } from '../errors.js';

/** JSON with comments and trailing commas. An error gives a place, as the text may be secret. */
export function readJsonc(file: string): unknown {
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
    const bytes = readFileSync(file);
    return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new Failure({ code: 'config_unreadable', file, reason: code ?? message });
  }
}
