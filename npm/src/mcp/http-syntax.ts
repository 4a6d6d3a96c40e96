// `fetch` makes the same checks, but its messages repeat the value, which may be a secret.
import { unescape as percentDecode } from 'node:querystring';
import { Failure } from './errors.js';
import type { UrlTarget } from './types.js';

/** Whether an argument is meant as a URL rather than a file. `C://x` is a Windows path. */
export function isUrl(text: string): boolean {
  return /^\s*[a-z][a-z\d+.-]+:\/\//i.test(text);
}

export function checkUrl(text: string): string {
  if (!/^\s*https?:\/\//i.test(text) || !URL.canParse(text)) {
    throw new Failure({ code: 'invalid_url' });
  }
  return text.trim();
}

/** The headers with lower-case names and trimmed values. */
export function checkHeaders(headers: Record<string, string>): Record<string, string> {
  // The first use of `Headers` loads Node's whole HTTP client, which a stdio server does not need.
  if (Object.keys(headers).length === 0) return {};
  try {
    return Object.fromEntries(new Headers(headers));
  } catch {
    throw new Failure({ code: 'invalid_header' });
  }
}

/** `fetch` refuses a URL with userinfo. Send it as curl would. */
export function endpointOf(target: UrlTarget): { url: URL; headers: Headers } {
  const url = new URL(target.url);
  const headers = new Headers(target.headers);
  if ((url.username || url.password) && !headers.has('authorization')) {
    const credentials = Buffer.from(percentDecode(`${url.username}:${url.password}`));
    headers.set('authorization', `Basic ${credentials.toString('base64')}`);
  }
  url.username = url.password = '';
  return { url, headers };
}

/** A request's own headers, and those of the user's that it does not set. */
export function withHeaders(own: HeadersInit | undefined, users: Headers): Headers {
  const headers = new Headers(users);
  for (const [name, value] of new Headers(own)) headers.set(name, value);
  return headers;
}
