// Reads a line as one JSON-RPC message that every peer would read the same way, and writes our own.
import { isObject, membersOf } from '../mcp/json-text.js';

const ENVELOPE_KEYS = ['id', 'method', 'params', 'result', 'error'];
const META = 'io.modelcontextprotocol/';

export const ErrorCode = {
  parse: -32700,
  invalidRequest: -32600,
  invalidParams: -32602,
  internal: -32603,
} as const;

export type Fields = Record<string, unknown>;

/** An id as JSON text, spelled one way for each value. `1` and `"1"` are different ids. */
export type Id = string;
export const NO_ID: Id = 'null';

interface Parsed {
  /** What to forward: exactly what was read, on one line. */
  text: string;
  /** The text of each member. */
  members: Map<string, string>;
}
export type Request = Parsed & { kind: 'request'; id: Id; method: string; params: Fields };
export type Notification = Parsed & { kind: 'notification'; method: string; params: Fields };
/** A result that is not an object is only in the text. */
export type Reply = Parsed & { kind: 'reply'; id: Id; result?: Fields; error?: Fields };
export type Message = Request | Notification | Reply;

export type Fault = 'not_json' | 'batch' | 'ambiguous' | 'malformed' | 'unexpected_id';

export interface Unreadable {
  kind: 'unreadable';
  fault: Fault;
  text: string;
  /** The ids that it seems to ask with, and to answer. Nobody should be left waiting for them. */
  asks: Id[];
  answers: Id[];
}

/** Nothing for a blank line. */
export function readMessage(bytes: Buffer): Message | Unreadable | undefined {
  const line = bytes.toString().trim();
  if (line === '') return undefined;
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch {
    return unreadable('not_json', line, []);
  }
  // In JSON these are only white space, but a peer that ends a line at a CR could find a second
  // message between two of them.
  const text = line.replace(/[\r\n]/g, ' ');
  if (Array.isArray(value)) return unreadable('batch', text, value);
  if (!isObject(value)) return unreadable('malformed', text, []);
  const members = membersOf(text, ENVELOPE_KEYS);
  if (!members) return unreadable('ambiguous', text, [value]);
  return classify(value, { text, members }) ?? unreadable('malformed', text, [value]);
}

function classify(value: Fields, parsed: Parsed): Message | undefined {
  const { method, result = null, error = null } = value;
  const id = idOf(value.id, parsed.members.get('id'));
  if (method === undefined) {
    if (isObject(error) && result === null) {
      return { kind: 'reply', id: id ?? NO_ID, error, ...parsed };
    }
    if (id === undefined || !('result' in value) || error !== null) return undefined;
    return { kind: 'reply', id, result: isObject(result) ? result : undefined, ...parsed };
  }
  if (typeof method !== 'string' || 'result' in value || 'error' in value) return undefined;
  const params = isObject(value.params) ? value.params : {};
  if (!('id' in value)) return { kind: 'notification', method, params, ...parsed };
  return id === undefined ? undefined : { kind: 'request', id, method, params, ...parsed };
}

function unreadable(fault: Fault, text: string, values: unknown[]): Unreadable {
  const idsOf = (isRequest: boolean) =>
    values.flatMap((value) =>
      isObject(value) && 'method' in value === isRequest ? (idOf(value.id) ?? []) : [],
    );
  return { kind: 'unreadable', fault, text, asks: idsOf(true), answers: idsOf(false) };
}

/** `written` keeps the digits of a number that a double cannot hold. */
export function idOf(value: unknown, written?: string): Id | undefined {
  if (typeof value === 'string' || Number.isSafeInteger(value)) return JSON.stringify(value);
  return typeof value === 'number' ? (written ?? JSON.stringify(value)) : undefined;
}

/** An object from the text of its members. */
export function objectText(members: Iterable<[string, string]>): string {
  return `{${Array.from(members, ([key, text]) => `${JSON.stringify(key)}:${text}`).join(',')}}`;
}

/** A key of the `_meta` that every request has in the modern era, and none had before. */
export function metaOf({ _meta }: Fields, key: string): unknown {
  return isObject(_meta) ? _meta[META + key] : undefined;
}

/** The revision that a modern request names. */
export function versionOf(params: Fields): string | undefined {
  const version = metaOf(params, 'protocolVersion');
  return typeof version === 'string' ? version : undefined;
}

/** Parameters that show a server the same client as these do, and say nothing else. */
export function identityOf(params: Fields): Fields {
  if (versionOf(params) === undefined) return {};
  const keys = ['protocolVersion', 'clientInfo', 'clientCapabilities'];
  return { _meta: Object.fromEntries(keys.map((key) => [META + key, metaOf(params, key)])) };
}

export function replyText(id: Id, kind: 'result' | 'error', body: string): string {
  return `{"jsonrpc":"2.0","id":${id},"${kind}":${body}}`;
}

export function errorText(id: Id, code: number, message: string): string {
  return replyText(id, 'error', JSON.stringify({ code, message }));
}

/** A failed result reaches the model, and so the user. Many clients hide a protocol error's words. */
export function refusalText({ id, params }: Request, text: string): string {
  // A call that asks for a task cannot be answered with a tool's result.
  if (params.task !== undefined) return errorText(id, ErrorCode.invalidParams, text);
  const stamp = versionOf(params) && { resultType: 'complete' };
  const result = { content: [{ type: 'text', text }], isError: true, ...stamp };
  return replyText(id, 'result', JSON.stringify(result));
}

/** In the modern era it goes to a subscription. */
export function listChangedText(subscription?: Id): string {
  const params = subscription
    ? `,"params":{"_meta":{"${META}subscriptionId":${subscription}}}`
    : '';
  return `{"jsonrpc":"2.0","method":"notifications/tools/list_changed"${params}}`;
}
