import { Failure } from './errors.js';
import { childrenOf, isObject, textAt } from './json-text.js';
import { MAX_PAGES } from './limits.js';
import type { Session } from './session.js';

const METHOD_NOT_FOUND = -32601;

type Pages = Pick<Session, 'greeting' | 'listTools'>;

export interface Limits {
  maxBytes: number;
  maxTools: number;
}

/** The exact text of every tool on every page. A list that cannot be read to its end is an error. */
export async function listAllTools(session: Pages, limits: Limits): Promise<string[]> {
  const pages: string[][] = [];
  const cursors = new Set<string>();
  let cursor: string | undefined;
  let bytes = 0;
  let count = 0;
  while (pages.length < MAX_PAGES) {
    const reply = await session.listTools(cursor).catch((thrown) => {
      if (pages.length > 0 || !hasNoTools(session, thrown)) throw thrown;
    });
    if (!reply) return [];
    const { tools, nextCursor = null } = reply.result;
    if (!Array.isArray(tools)) throw invalid('result.tools is not an array');

    bytes += Buffer.byteLength(reply.text);
    count += tools.length;
    if (bytes > limits.maxBytes) throw exceeded('input_too_large', limits.maxBytes);
    if (count > limits.maxTools) throw exceeded('too_many_tools', limits.maxTools);
    pages.push(childrenOf(textAt(reply.text, 'result', 'tools') ?? '[]'));

    // The empty string is a cursor like any other.
    if (nextCursor === null) return pages.flat();
    if (typeof nextCursor !== 'string') throw invalid('result.nextCursor is not a string');
    if (cursors.has(nextCursor)) throw new Failure({ code: 'repeated_cursor', page: pages.length });
    cursors.add(nextCursor);
    cursor = nextCursor;
  }
  throw exceeded('too_many_pages', MAX_PAGES);
}

/** A server that declares no tools is asked anyway, and may then say that it has no such method. */
function hasNoTools(session: Pages, thrown: unknown): boolean {
  const { capabilities } = session.greeting.result;
  if (!(thrown instanceof Failure) || (isObject(capabilities) && capabilities.tools)) return false;
  return 'rpcCode' in thrown.error && thrown.error.rpcCode === METHOD_NOT_FOUND;
}

function invalid(detail: string): Failure {
  return new Failure({ code: 'invalid_reply', detail: `tools/list: ${detail}` });
}

function exceeded(code: 'input_too_large' | 'too_many_tools' | 'too_many_pages', limit: number) {
  return new Failure({ code, limit });
}
