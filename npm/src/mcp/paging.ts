// Reads a paginated list to its end, for capture and for the guard.
import { type CaptureError, type CaptureWarning, Failure } from './errors.js';
import { isObject, scanItems, unambiguousMembers } from './json-text.js';
import { ErrorCode, type Reply } from './jsonrpc.js';
import { MAX_PAGES } from './limits.js';

/** One of the protocol's paginated lists. */
export interface ListKind {
  method: string;
  /** The key of the array in each page's result. */
  key: string;
  /** The server capability that announces the list. */
  capability: string;
}

export const TOOLS: ListKind = { method: 'tools/list', key: 'tools', capability: 'tools' };

export interface Limits {
  maxBytes: number;
  maxTools: number;
}

export interface Page {
  /** The cursor that requests this page. The first page has none. */
  cursor?: string;
  /** The text of each member of the result. */
  members: Map<string, string>;
  /** Each item of the list, as it was sent and as it was parsed. */
  items: { text: string; value: unknown }[];
}

export interface ListSource {
  /** The server's reply to the handshake, if it was seen. */
  handshake?: Reply;
  /** @throws {Failure} if the server answers with an error, or not at all. */
  request(method: string, params: { cursor?: string }): Promise<Reply>;
  warn(warning: CaptureWarning): void;
}

/**
 * Every page of a list. There are no pages if the server does not offer the list.
 *
 * @throws {Failure} if the list cannot be read to its end.
 */
export async function readPages(
  source: ListSource,
  kind: ListKind,
  limits: Limits,
): Promise<Page[]> {
  const { method, key } = kind;
  const invalid = (detail: string) =>
    new Failure({ code: 'invalid_reply', detail: `${method}: ${detail}` });
  const pages: Page[] = [];
  const cursors = new Set<string>();
  let cursor: string | undefined;
  let bytes = 0;
  let count = 0;
  while (pages.length < MAX_PAGES) {
    const reply = await source.request(method, { cursor }).catch((thrown) => {
      if (pages.length > 0 || !isNotOffered(kind, source.handshake, thrown)) throw thrown;
    });
    if (!reply) return [];
    const members = unambiguousMembers(reply.payload, [key, 'nextCursor']);
    if (!members) throw new Failure(ambiguousReply(method));
    const { [key]: values, nextCursor = null } = reply.result ?? {};
    if (!Array.isArray(values)) throw invalid(`result.${key} is not an array`);

    // Some servers write "no cursor" as an empty string, and read an empty string as "no cursor".
    if (cursor === '' && pages.some((page) => isSamePage(page.members, members, key))) {
      pages.at(-1)?.members.delete('nextCursor');
      source.warn({ code: 'empty_cursor', method });
      return pages;
    }

    bytes += Buffer.byteLength(reply.text);
    count += values.length;
    if (bytes > limits.maxBytes) throw exceeded('input_too_large', limits.maxBytes);
    if (count > limits.maxTools) throw exceeded('too_many_tools', limits.maxTools);
    const texts = scanItems(members.get(key) ?? '[]');
    pages.push({ cursor, members, items: texts.map((text, at) => ({ text, value: values[at] })) });

    if (nextCursor === null) return pages;
    if (typeof nextCursor !== 'string') throw invalid('result.nextCursor is not a string');
    if (cursors.has(nextCursor)) throw new Failure({ code: 'repeated_cursor', page: pages.length });
    cursors.add(nextCursor);
    cursor = nextCursor;
  }
  throw exceeded('too_many_pages', MAX_PAGES);
}

/** The exact text of every item on these pages. */
export function itemTexts(pages: Page[]): string[] {
  return pages.flatMap(({ items }) => items.map(({ text }) => text));
}

export function ambiguousReply(method: string): CaptureError {
  return { code: 'invalid_reply', detail: `${method}: a key is there twice, or in the wrong case` };
}

function isSamePage(a: Page['members'], b: Page['members'], key: string): boolean {
  return a.get(key) === b.get(key) && a.get('nextCursor') === b.get('nextCursor');
}

/** A list is requested even if the server did not declare it. Only then may the server refuse. */
function isNotOffered(kind: ListKind, handshake: Reply | undefined, thrown: unknown): boolean {
  if (!handshake?.result || !(thrown instanceof Failure)) return false;
  const { capabilities } = handshake.result;
  if (isObject(capabilities) && capabilities[kind.capability]) return false;
  const { error } = thrown;
  const isFault = error.code === 'http_error' && error.status >= 500;
  return 'rpcCode' in error && error.rpcCode !== ErrorCode.internal && !isFault;
}

function exceeded(code: 'input_too_large' | 'too_many_tools' | 'too_many_pages', limit: number) {
  return new Failure({ code, limit });
}
