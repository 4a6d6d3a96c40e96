import { closeSync, openSync, readSync } from 'node:fs';
import type { Lang } from '../generated/core.js';
import { STRINGS } from '../locales/index.js';
import { decodeText } from '../text/decode.js';
import type { ToolsListError } from '../types.js';

export const STDIN = '-';
const CHUNK_BYTES = 1 << 16;

/** Why a list could not be read: the core's reasons, and those that only a file can have. */
export type InputError =
  | ToolsListError
  | { code: 'invalid_cases'; message: string; line: number; column: number }
  | ({ message: string; line?: never; column?: never } & (
      | { code: 'empty' }
      | { code: 'not_found'; file: string }
      | { code: 'unreadable'; file: string; reason: string }
    ));

export type Input = { ok: true; text: string } | { ok: false; error: InputError };

export function displayName(file: string): string {
  return file === STDIN ? '<stdin>' : file;
}

/** The text of a file or of stdin. Reading stops as soon as it passes `maxBytes`. */
export async function readInput(
  file: string,
  { maxBytes, lang }: { maxBytes: number; lang: Lang },
): Promise<Input> {
  try {
    const bytes = await readAtMost(file, maxBytes + 1);
    if (bytes.length > maxBytes) {
      const message = STRINGS[lang].files.tooLarge(maxBytes);
      return { ok: false, error: { code: 'input_too_large', limit: maxBytes, message } };
    }
    return { ok: true, text: decodeText(bytes) };
  } catch (error) {
    return { ok: false, error: describeFailure(error as NodeJS.ErrnoException, file, lang) };
  }
}

async function readAtMost(file: string, limit: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of file === STDIN ? process.stdin : chunksOf(file)) {
    chunks.push(chunk);
    length += chunk.length;
    if (length >= limit) break;
  }
  return Buffer.concat(chunks);
}

/** A read stream would do the same, but takes longer to start than a small list does to lint. */
function* chunksOf(file: string): Generator<Buffer> {
  const descriptor = openSync(file, 'r');
  try {
    while (true) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      const length = readSync(descriptor, chunk);
      if (length === 0) return;
      yield chunk.subarray(0, length);
    }
  } finally {
    closeSync(descriptor);
  }
}

function describeFailure(error: NodeJS.ErrnoException, file: string, lang: Lang): InputError {
  const strings = STRINGS[lang].files;
  const unreadable = (reason: string, message: string) =>
    ({ code: 'unreadable', file, reason, message }) as const;
  switch (error.code) {
    case 'ENOENT':
    case 'ENOTDIR':
      return { code: 'not_found', file, message: strings.notFound };
    case 'EISDIR':
      return unreadable('is a directory', strings.isDirectory);
    case 'ERR_ENCODING_INVALID_ENCODED_DATA':
      return unreadable('invalid encoding', strings.badEncoding);
    default:
      return unreadable(error.message, strings.cannotRead(error.message));
  }
}
