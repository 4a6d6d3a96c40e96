// The JSON-RPC messages that the guard writes itself.
import { objectText } from '../mcp/json-text.js';
import {
  ErrorCode,
  errorText,
  type Fields,
  type Id,
  META_PREFIX,
  metaOf,
  type Request,
  replyText,
  versionOf,
} from '../mcp/jsonrpc.js';
import { changeMethodOf } from '../mcp/other-lists.js';
import type { ListKind } from '../mcp/paging.js';

/** A result that the guard changed is for this client alone, and only until the next approval. */
const NOT_CACHEABLE: [string, string][] = [
  ['ttlMs', '0'],
  ['cacheScope', '"private"'],
];

/** The part of a request's params that identifies the client, for the guard's own requests. */
export function clientIdentityOf(params: Fields): Fields {
  if (versionOf(params) === undefined) return {};
  const keys = ['protocolVersion', 'clientInfo', 'clientCapabilities'];
  return { _meta: Object.fromEntries(keys.map((key) => [META_PREFIX + key, metaOf(params, key)])) };
}

/** A result with one member replaced. `members` and `text` are JSON text. */
export function replaceMember(
  members: Map<string, string>,
  [key, text]: [string, string],
  { isModern }: { isModern: boolean },
): string {
  return objectText(new Map([...members, [key, text], ...(isModern ? NOT_CACHEABLE : [])]));
}

/** A tool result with `isError`, which reaches the model. Many clients hide a protocol error's text. */
export function blockedCallText(request: Request, text: string): string {
  return callResultText(request, text, { isError: true });
}

export function callResultText(
  { id, params }: Request,
  text: string,
  { isError }: { isError: boolean },
): string {
  // A call that asks for a task cannot be answered with a tool result.
  if (params.task !== undefined) return errorText(id, ErrorCode.invalidParams, text);
  const modernFields = versionOf(params) && { resultType: 'complete' };
  const result = { content: [{ type: 'text', text }], isError, ...modernFields };
  return replyText(id, 'result', JSON.stringify(result));
}

/** In the modern era, the notification names the subscription that it is for. */
export function listChangedText(kind: ListKind, subscription?: Id): string {
  const params = subscription
    ? `,"params":{"_meta":{"${META_PREFIX}subscriptionId":${subscription}}}`
    : '';
  return `{"jsonrpc":"2.0","method":"${changeMethodOf(kind)}"${params}}`;
}
