import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { LIMITS } from 'forecall/browser';

export type FileFault = 'tooLarge' | 'badEncoding' | 'unreadable';

/** Takes the same files as the command line: UTF-8, or UTF-16 with a byte order mark. */
export async function readFile(
  file: File,
): Promise<{ ok: true; text: string } | { ok: false; fault: FileFault }> {
  if (file.size > LIMITS.maxBytes) return { ok: false, fault: 'tooLarge' };
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const decoder = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true });
    return { ok: true, text: decoder.decode(bytes) };
  } catch (error) {
    return { ok: false, fault: error instanceof TypeError ? 'badEncoding' : 'unreadable' };
  }
}
