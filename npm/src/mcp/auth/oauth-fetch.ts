import type { FetchLike } from '@modelcontextprotocol/client';
import { endpointOf, withHeaders } from '../http-syntax.js';
import { addressOf } from '../secrets/describe.js';
import { networkFetch, readBody } from '../transport/network.js';
import type { UrlTarget } from '../types.js';
import { signInFailure } from './errors.js';

/** Less than another process waits for the lock that a renewal holds. */
const TIMEOUT_MS = 20_000;
const MAX_BODY_BYTES = 1 << 20;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** The `fetch` for discovery, registration, tokens and revocation. It reads each body whole. */
export function oauthFetch(target: UrlTarget): FetchLike {
  return async (url, init) => {
    const response = await fetchSecurely(target, url, init);
    const { status, headers, body } = response;
    // The SDK tests for the global `Response`, which is not undici's.
    return new Response(body && (await readBody(response, MAX_BODY_BYTES)), { status, headers });
  };
}

/** The user's headers go to the MCP server's origin only, and without their own credentials. */
export function fetchSecurely(target: UrlTarget, url: string | URL, init: RequestInit = {}) {
  const endpoint = endpointOf(target);
  endpoint.headers.delete('authorization');
  const isOwnOrigin = requireSecure(url, target).origin === endpoint.url.origin;
  const headers = isOwnOrigin ? withHeaders(init.headers, endpoint.headers) : init.headers;
  return networkFetch(url, { ...init, headers, signal: AbortSignal.timeout(TIMEOUT_MS) });
}

/** Plain HTTP is for a server on this machine, so that a remote one cannot aim us at local ports. */
export function requireSecure(address: string | URL, target: UrlTarget): URL {
  const url = new URL(address);
  const isLocal = [url, new URL(target.url)].every(({ hostname }) => LOOPBACK.test(hostname));
  if (url.protocol === 'https:' || (url.protocol === 'http:' && isLocal)) return url;
  const isHttp = url.protocol === 'http:';
  throw signInFailure('insecure_url', isHttp ? addressOf(url.href, target.secrets) : url.protocol);
}
