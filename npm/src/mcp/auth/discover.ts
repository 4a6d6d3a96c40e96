// Finds a server's authorization server, and the scopes that it asks for.
import {
  type AuthorizationServerMetadata,
  checkResourceAllowed,
  discoverOAuthServerInfo,
  extractWWWAuthenticateParams,
} from '@modelcontextprotocol/client';
import { Failure } from '../errors.js';
import { endpointOf } from '../http-syntax.js';
import { toCaptureError } from '../transport/http-errors.js';
import type { UrlTarget } from '../types.js';
import { signInFailure } from './errors.js';
import { fetchSecurely, oauthFetch } from './oauth-fetch.js';
import { serverOf } from './store.js';

const ACCEPT = { accept: 'application/json, text/event-stream' };
/** Some servers let the handshake through, and ask for a token only here. */
const LIST_TOOLS: RequestInit = {
  method: 'POST',
  headers: { ...ACCEPT, 'content-type': 'application/json' },
  body: '{"jsonrpc":"2.0","id":0,"method":"tools/list"}',
};
/** For a server that has only HTTP+SSE. */
const OPEN_STREAM: RequestInit = { headers: ACCEPT };

export interface Discovery {
  metadata: AuthorizationServerMetadata;
  /** The name of the MCP server in requests for a token (RFC 8707). */
  resource: string;
  scope?: string;
}

export async function discover(target: UrlTarget): Promise<Discovery> {
  const { url } = endpointOf(target);
  const { resourceMetadataUrl, scope } = await readChallenge(target, url);
  const { authorizationServerMetadata: metadata, resourceMetadata } = await discoverOAuthServerInfo(
    url,
    { resourceMetadataUrl, fetchFn: oauthFetch(target) },
  );
  const resource = resourceMetadata?.resource ?? serverOf(target);
  // Otherwise a server could collect a token that is meant for another.
  if (!checkResourceAllowed({ requestedResource: url, configuredResource: resource })) {
    throw signInFailure('wrong_resource');
  }
  if (!metadata) throw signInFailure('not_offered');
  return { metadata, resource, scope: scope ?? resourceMetadata?.scopes_supported?.join(' ') };
}

/** What the server says in `WWW-Authenticate` to a request without a token. */
async function readChallenge(target: UrlTarget, url: URL) {
  for (const init of [LIST_TOOLS, OPEN_STREAM]) {
    const response = await fetchSecurely(target, url, init).catch((thrown) => {
      throw new Failure(toCaptureError(thrown, target, undefined));
    });
    await response.body?.cancel();
    if (response.status === 401) return extractWWWAuthenticateParams(response);
  }
  return {};
}
