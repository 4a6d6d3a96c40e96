// The `fetch` that reaches one MCP server: it adds credentials, and waits out rate limits.
import { setTimeout as sleep } from 'node:timers/promises';
import type { FetchLike } from '@modelcontextprotocol/client';
import { authorize } from '../auth/authorize.js';
import { Failure } from '../errors.js';
import { endpointOf, withHeaders } from '../http-syntax.js';
import type { UrlTarget } from '../types.js';
import { networkFetch } from './network.js';

/** The least wait after a 429. It doubles each time, up to the second figure. */
const MIN_RETRY_MS = 250;
const MAX_BACKOFF_MS = 8000;

export function serverFetch(target: UrlTarget, maxRetryWaitMs: () => number): FetchLike {
  const endpoint = endpointOf(target);
  return (url, init = {}) => {
    if (new URL(url).origin !== endpoint.url.origin) return networkFetch(url, init);
    const giveUpAt = Date.now() + maxRetryWaitMs();
    const send = (token?: string) => {
      const headers = withHeaders(init.headers, endpoint.headers);
      if (token) headers.set('authorization', `Bearer ${token}`);
      return fetchWithRetries(url, { ...init, headers }, giveUpAt);
    };
    return endpoint.headers.has('authorization') ? send() : authorize(target, send);
  };
}

async function fetchWithRetries(url: string | URL, init: RequestInit, giveUpAt: number) {
  for (let backoff = MIN_RETRY_MS; ; backoff = Math.min(2 * backoff, MAX_BACKOFF_MS)) {
    const response = await networkFetch(url, init);
    if (response.status !== 429) return response;
    await response.body?.cancel();
    const ms = Math.max(retryAfterMs(response), backoff);
    if (Date.now() + ms > giveUpAt) {
      throw new Failure({ code: 'rate_limited', seconds: Math.ceil(ms / 1000) });
    }
    await sleep(ms, undefined, { signal: init.signal ?? undefined });
  }
}

/** `Retry-After` is a number of seconds, or a date. */
function retryAfterMs({ headers }: Response): number {
  const value = headers.get('retry-after') ?? '';
  return (/^[\d.]+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now()) || 0;
}
