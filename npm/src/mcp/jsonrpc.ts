// Classifies a line of text as a JSON-RPC message. A message keeps its exact text, and one that two
// JSON parsers could read differently is invalid.
import { isObject, type Member, scanMembers, unambiguousMembers } from './json-text.js';

const ENVELOPE_KEYS = ['id', 'method', 'params', 'result', 'error'];
/** A cheap test before `JSON.parse`, which is slow to throw: a server may log many lines. */
const MAY_BE_JSON = /^([{"]|\[.*\]$|[\d.eE+-]+$|(true|false|null)$)/s;

/** The prefix of the keys that the protocol defines in `_meta`. */
export const META_PREFIX = 'io.modelcontextprotocol/';

export const ErrorCode = {
  parse: -32700,
  invalidRequest: -32600,
  methodNotFound: -32601,
  invalidParams: -32602,
  internal: -32603,
  unsupportedVersion: -32022,
} as const;

export type Fields = Record<string, unknown>;

/** An id as JSON text, with one spelling for each value. `1` and `"1"` are different ids. */
export type Id = string;
export const NO_ID: Id = 'null';

interface Envelope {
  /** The message as it was read, on one line. This is what gets forwarded. */
  text: string;
  /** The same, parsed. */
  value: Fields;
  /** The text of each top-level member. */
  members: Map<string, string>;
  /** The members of `params` or `result`, if that is an object. */
  payload: Member[];
}
export type Request = Envelope & { kind: 'request'; id: Id; method: string; params: Fields };
export type Notification = Envelope & { kind: 'notification'; method: string; params: Fields };
/** `result` is left out if it is not an object. */
export type Reply = Envelope & { kind: 'reply'; id: Id; result?: Fields; error?: Fields };
export type Message = Request | Notification | Reply;

export type InvalidReason = 'not_json' | 'batch' | 'ambiguous' | 'malformed' | 'unexpected_id';

export interface InvalidMessage {
  kind: 'invalid';
  reason: InvalidReason;
  text: string;
  /** What `JSON.parse` makes of it, if it is JSON. */
  value?: unknown;
  /** The ids of what look like requests and replies in it, so that nobody is left waiting. */
  requestIds: Id[];
  replyIds: Id[];
}

/** Returns `undefined` for a blank line. */
export function parseMessage(source: string): Message | InvalidMessage | undefined {
  const line = source.trim();
  if (line === '') return undefined;
  const value = parseJson(line);
  if (value === undefined) return invalid('not_json', line);
  // CR and LF are only white space in JSON, but a peer that splits lines at a CR could find a
  // second message between two of them.
  const text = line.replace(/[\r\n]/g, ' ');
  if (Array.isArray(value)) return invalid('batch', text, value);
  if (!isObject(value)) return invalid('malformed', text, value);

  const scanned = scanMembers(text, 2);
  const members = unambiguousMembers(scanned, ENVELOPE_KEYS);
  if (!members) return invalid('ambiguous', text, value);
  const payloadKey = 'method' in value ? 'params' : 'result';
  const payload = scanned.find(({ key }) => key === payloadKey)?.members ?? [];
  return classify({ text, value, members, payload }) ?? invalid('malformed', text, value);
}

function parseJson(text: string): unknown {
  try {
    return MAY_BE_JSON.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

function classify(envelope: Envelope): Message | undefined {
  const { value, members } = envelope;
  const { method, result = null, error = null } = value;
  const id = idOf(value.id, members.get('id'));
  if (method === undefined) {
    if (isObject(error) && result === null) {
      return { kind: 'reply', id: id ?? NO_ID, error, ...envelope };
    }
    if (id === undefined || !('result' in value) || error !== null) return undefined;
    return { kind: 'reply', id, result: isObject(result) ? result : undefined, ...envelope };
  }
  if (typeof method !== 'string' || 'result' in value || 'error' in value) return undefined;
  const params = isObject(value.params) ? value.params : {};
  if (!('id' in value)) return { kind: 'notification', method, params, ...envelope };
  return id === undefined ? undefined : { kind: 'request', id, method, params, ...envelope };
}

function invalid(reason: InvalidReason, text: string, value?: unknown): InvalidMessage {
  const objects = [value].flat().filter(isObject);
  const idsOf = (messages: Fields[]) => messages.flatMap(({ id }) => idOf(id) ?? []);
  const requestIds = idsOf(objects.filter((object) => 'method' in object));
  const replyIds = idsOf(objects.filter((object) => !('method' in object)));
  return { kind: 'invalid', reason, text, value, requestIds, replyIds };
}

/** `text` is the id as it was sent, which keeps the digits of a number too big for a double. */
export function idOf(value: unknown, text?: string): Id | undefined {
  if (typeof value === 'string' || Number.isSafeInteger(value)) return JSON.stringify(value);
  return typeof value === 'number' ? (text ?? JSON.stringify(value)) : undefined;
}

/** A protocol key of `params._meta`. Only modern requests have these. */
export function metaOf({ _meta }: Fields, key: string): unknown {
  return isObject(_meta) ? _meta[META_PREFIX + key] : undefined;
}

/** The protocol version that a modern request names. A legacy request names none. */
export function versionOf(params: Fields): string | undefined {
  const version = metaOf(params, 'protocolVersion');
  return typeof version === 'string' ? version : undefined;
}

/** `body` is JSON text. */
export function replyText(id: Id, kind: 'result' | 'error', body: string): string {
  return `{"jsonrpc":"2.0","id":${id},"${kind}":${body}}`;
}

export function errorText(id: Id, code: number, message: string): string {
  return replyText(id, 'error', JSON.stringify({ code, message }));
}
