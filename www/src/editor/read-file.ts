import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { LIMITS } from 'forecall/browser';

export type FileError = 'tooLarge' | 'badEncoding' | 'unreadable';

/** Takes the same files as the command line: UTF-8, or UTF-16 with a byte order mark. */
export async function readFile(
  file: File,
): Promise<{ ok: true; text: string } | { ok: false; error: FileError }> {
  if (file.size > LIMITS.maxBytes) return { ok: false, error: 'tooLarge' };
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const decoder = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true });
    return { ok: true, text: decoder.decode(bytes) };
  } catch (error) {
    return { ok: false, error: error instanceof TypeError ? 'badEncoding' : 'unreadable' };
  }
}
