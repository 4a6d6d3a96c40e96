// A real authorization server, and an MCP server that trusts it.
import Provider from 'oidc-provider';
import { vi } from 'vitest';
import { httpServer, JSON_TYPE } from './http-server.js';
import { listen } from './servers.js';

// The provider warns of each development default that it uses.
for (const level of ['info', 'warn'] as const)
  vi.spyOn(console, level).mockImplementation(() => {});

export const CLIENT_SECRET = 'a-secret-for-the-ci-client';
const CLIENTS = [
  {
    client_id: 'ci',
    client_secret: CLIENT_SECRET,
    grant_types: ['client_credentials'],
    redirect_uris: [],
    response_types: [],
  },
  {
    client_id: 'desk',
    application_type: 'native',
    token_endpoint_auth_method: 'none',
    grant_types: ['authorization_code', 'refresh_token'],
    redirect_uris: ['http://127.0.0.1/callback'],
  },
];

/** `state.tokens` holds the access tokens that the MCP server accepts, with their scopes. */
export async function protectedServer() {
  const state = { tokens: new Map(), grants: [], headers: [], needs: 'read', hidesPkce: false };
  const issuer = await listen((request, response) => {
    state.headers.push(...Object.keys(request.headers));
    provider.callback()(request, response);
  });
  const provider = new Provider(issuer, {
    clients: CLIENTS,
    scopes: ['openid', 'offline_access', 'read', 'write'],
    rotateRefreshToken: true,
    features: {
      registration: { enabled: true },
      revocation: { enabled: true },
      clientCredentials: { enabled: true },
      resourceIndicators: {
        enabled: true,
        getResourceServerInfo: (_, audience) => ({ scope: 'read write', audience }),
      },
    },
  });
  provider.use(async (context, next) => {
    await next();
    if (state.hidesPkce) delete context.body.code_challenge_methods_supported;
    if (context.path !== '/token') return;
    state.grants.push(context.body.error ?? context.oidc.params.grant_type);
    if (context.body.access_token) state.tokens.set(context.body.access_token, context.body.scope);
  });

  const server = await httpServer((request, response) => {
    if (request.url === '/metadata') {
      const metadata = { resource: server.url, authorization_servers: [issuer] };
      return response.writeHead(200, JSON_TYPE).end(JSON.stringify(metadata));
    }
    const scope = state.tokens.get(request.headers.authorization?.slice('Bearer '.length));
    if (scope?.includes(state.needs)) return undefined;
    const error = scope ? 'error="insufficient_scope", ' : '';
    const challenge = `Bearer ${error}resource_metadata="${new URL('/metadata', server.url)}", scope="${state.needs}"`;
    return response.writeHead(scope ? 403 : 401, { 'www-authenticate': challenge }).end();
  });
  return { server, url: server.url, issuer, state };
}
