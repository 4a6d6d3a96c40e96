// Maps whatever goes wrong over HTTP to a `CaptureError`.
import { quote as shellQuote } from 'shlex';
import { type CaptureError, Failure } from '../errors.js';
import { endpointOf } from '../http-syntax.js';
import { parseMessage, type Reply } from '../jsonrpc.js';
import { addressOf, describeTarget } from '../secrets/describe.js';
import { HIDDEN } from '../secrets/locate.js';
import type { UrlTarget } from '../types.js';
import type { ConnectionOptions } from './connection.js';
import { proxyVariable } from './network.js';

type Quote = ConnectionOptions['quote'];

/** A response with a status that does not answer the request. */
export class HttpStatusError extends Error {
  /** The JSON-RPC error in the body, if there is one. */
  readonly reply?: Reply;

  constructor(
    readonly response: Response,
    readonly body: string,
  ) {
    super(`HTTP ${response.status}`);
    const message = parseMessage(body);
    if (message?.kind === 'reply' && message.error) this.reply = message;
  }
}

/** A successful response whose body is not the reply. The message is the server's text. */
export class UnexpectedBodyError extends Error {}

export function streamEnded({ url, secrets }: UrlTarget): CaptureError {
  const reason = 'the stream ended with no reply';
  return { code: 'connection_failed', url: addressOf(url, secrets), reason };
}

/** Without `quote`, the error holds none of the server's text. */
export function toCaptureError(thrown: unknown, target: UrlTarget, quote: Quote): CaptureError {
  if (thrown instanceof Failure) return thrown.error as CaptureError;
  if (thrown instanceof HttpStatusError) return statusError(thrown, target, quote);
  if (thrown instanceof UnexpectedBodyError) {
    return { code: 'invalid_reply', detail: quote?.(thrown.message) || 'no reply' };
  }
  const url = addressOf(target.url, target.secrets);
  // `fetch` wraps the system's error in a `TypeError`.
  let cause = thrown as NodeJS.ErrnoException;
  while (cause.cause instanceof Error) cause = cause.cause;
  const { code, message } = cause;
  const proxy = proxyVariable(target.url);
  if (code === 'ECONNREFUSED' && !proxy) return { code: 'connection_refused', url };
  if (message === 'bad port') return { code: 'blocked_port', url };
  const reason = quote?.(message ?? '') || (typeof code === 'string' ? code : 'no reply');
  return { code: 'connection_failed', url, reason, ...(proxy && { proxy }) };
}

/** A stored token is not used beside the user's own `Authorization`, so signing in would not help. */
function loginHint(target: UrlTarget): { login?: string } {
  if (endpointOf(target).headers.has('authorization')) return {};
  const shown = describeTarget(target);
  const url = shown.includes(HIDDEN) ? addressOf(target.url, target.secrets) : shown;
  return { login: `forecall login ${shellQuote(url)}` };
}

function statusError(error: HttpStatusError, target: UrlTarget, quote: Quote): CaptureError {
  const { response, body, reply } = error;
  const { status, headers } = response;
  if (status === 401 || status === 403)
    return { code: 'unauthorized', status, ...loginHint(target) };

  const location = headers.get('location');
  if (status < 400 && location && URL.canParse(location, response.url)) {
    const { href, origin } = new URL(location, response.url);
    return { code: 'redirected', location: quote?.(addressOf(href)) ?? origin };
  }
  const { code, message } = reply?.error ?? {};
  const isPage = headers.get('content-type')?.includes('html');
  const text = typeof message === 'string' ? message : isPage ? '' : body;
  const rpcCode = Number.isInteger(code) ? { rpcCode: Number(code) } : {};
  return { code: 'http_error', status, detail: quote?.(text) ?? '', ...rpcCode };
}
