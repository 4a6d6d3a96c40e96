// Maps whatever goes wrong over HTTP to a `CaptureError`.
import type { CaptureError } from '../errors.js';
import { parseMessage, type Reply } from '../jsonrpc.js';
import { addressOf } from '../secrets/describe.js';
import type { UrlTarget } from '../types.js';
import type { ConnectionOptions } from './connection.js';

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
  if (thrown instanceof HttpStatusError) return statusError(thrown, quote);
  if (thrown instanceof UnexpectedBodyError) {
    return { code: 'invalid_reply', detail: quote?.(thrown.message) || 'no reply' };
  }
  const url = addressOf(target.url, target.secrets);
  // `fetch` wraps the system's error in a `TypeError`.
  const { code, message } = ((thrown as Error).cause ?? thrown) as NodeJS.ErrnoException;
  if (code === 'ECONNREFUSED') return { code: 'connection_refused', url };
  if (message === 'bad port') return { code: 'blocked_port', url };
  const reason = quote?.(message ?? '') || (typeof code === 'string' ? code : 'no reply');
  return { code: 'connection_failed', url, reason };
}

function statusError({ response, body, reply }: HttpStatusError, quote: Quote): CaptureError {
  const { status, headers } = response;
  if (status === 401 || status === 403) return { code: 'unauthorized', status };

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
