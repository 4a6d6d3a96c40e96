// Every HTTP request leaves through here. Node's own `fetch` ignores proxies, and ends a request
// after five minutes of silence.
import type { FetchLike } from '@modelcontextprotocol/client';
import { EnvHttpProxyAgent, fetch, type RequestInit } from 'undici';

let dispatcher: EnvHttpProxyAgent | undefined;

/** Follows no redirect, since the headers would go with it. The SDK follows those within an origin. */
export const networkFetch: FetchLike = async (url, init) => {
  dispatcher ??= new EnvHttpProxyAgent({
    httpProxy: proxyAddress('http_proxy'),
    httpsProxy: proxyAddress('https_proxy'),
    // Many proxies allow CONNECT only to port 443.
    proxyTunnel: false,
  });
  const withoutTimeouts = dispatcher.compose(
    (dispatch) => (options, handler) =>
      dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler),
  );
  const options = { ...(init as RequestInit), redirect: 'manual' as const };
  return (await fetch(url, { ...options, dispatcher: withoutTimeouts })) as unknown as Response;
};

/** The name of the variable that sets a proxy for such a URL. `NO_PROXY` may still exempt it. */
export function proxyVariable(url: string): string | undefined {
  const isHttps = new URL(url).protocol === 'https:';
  return (isHttps ? nameIfSet('https_proxy') : undefined) ?? nameIfSet('http_proxy');
}

/** As in curl, `host:port` means `http://host:port`. */
function proxyAddress(variable: string): string {
  const value = process.env[nameIfSet(variable) ?? variable]?.trim() ?? '';
  return value === '' || value.includes('://') ? value : `http://${value}`;
}

function nameIfSet(variable: string): string | undefined {
  return [variable, variable.toUpperCase()].find((name) => process.env[name]);
}

/** Stops as soon as it has more than `maxBytes`, so a longer result is a body that was cut off. */
export async function readBody({ body }: Response, maxBytes: number): Promise<Buffer<ArrayBuffer>> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of body ?? []) {
    chunks.push(chunk);
    length += chunk.length;
    if (length > maxBytes) break;
  }
  return Buffer.concat(chunks);
}
