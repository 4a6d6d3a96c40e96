// The SDK's sign-in uses the same `fetch` as its messages, and must not be disturbed by it.
import { text } from 'node:stream/consumers';
import {
  ClientCredentialsProvider,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client';
import { expect, onTestFinished, test } from 'vitest';
import { parseMessage } from '../../src/mcp/jsonrpc.js';
import { FetchInterceptor } from '../../src/mcp/transport/fetch.js';
import { listen } from '../support/servers.js';

const JSON_TYPE = { 'content-type': 'application/json' };
const PING = '{"jsonrpc":"2.0","id":1,"method":"ping","params":{"big": 9007199254740993}}';
const PONG = '{"jsonrpc":"2.0","id":1,"result":{"big": 9007199254740993}}';

function intercept(url) {
  const received = [];
  const interceptor = new FetchInterceptor({
    receiver: { receive: (message) => void received.push(message.text), drained() {} },
    maxBytes: 1000,
    repliesInResponse: true,
    skipStreamAt: url,
    onTooLarge() {},
    onStreamEnd() {},
  });
  return { interceptor, received };
}

test("the SDK's authProvider signs in after a 401, and the message is sent again", async () => {
  const requests = [];
  const origin = await listen(async (request, response) => {
    const { method, url, headers } = request;
    requests.push([`${method} ${url}`, await text(request)]);
    const documents = {
      '/resource': { resource: `${origin}/mcp`, authorization_servers: [origin] },
      '/.well-known/oauth-authorization-server': {
        issuer: origin,
        authorization_endpoint: `${origin}/authorize`,
        token_endpoint: `${origin}/token`,
        response_types_supported: ['code'],
      },
      '/token': { access_token: 'granted', token_type: 'Bearer' },
    };
    if (url in documents) response.writeHead(200, JSON_TYPE).end(JSON.stringify(documents[url]));
    else if (headers.authorization === 'Bearer granted')
      response.writeHead(200, JSON_TYPE).end(PONG);
    else {
      const challenge = `Bearer resource_metadata="${origin}/resource"`;
      response.writeHead(401, { 'www-authenticate': challenge }).end();
    }
  });
  const { interceptor, received } = intercept(`${origin}/mcp`);
  const transport = new StreamableHTTPClientTransport(new URL(`${origin}/mcp`), {
    fetch: interceptor.fetch,
    // Users' configs often have this header, and the SDK adds it to its discovery requests too.
    requestInit: { headers: { Accept: 'application/json, text/event-stream' } },
    authProvider: new ClientCredentialsProvider({
      clientId: 'client',
      clientSecret: 'secret',
      expectedIssuer: origin,
    }),
  });
  onTestFinished(() => transport.close());
  await interceptor.start(transport);
  await interceptor.send(transport, parseMessage(PING));

  expect(received).toEqual([PONG]);
  expect(requests).toEqual([
    ['POST /mcp', PING],
    ['GET /resource', ''],
    ['GET /.well-known/oauth-authorization-server', ''],
    ['POST /token', expect.stringContaining('grant_type=client_credentials')],
    ['POST /mcp', PING],
  ]);
});

test.for([
  ['a discovery GET', 200, {}],
  ['a token POST', 400, { method: 'POST', body: 'grant_type=refresh_token' }],
  ['a registration POST', 201, { method: 'POST', headers: JSON_TYPE, body: '{"client_name":"a"}' }],
  ['a 401', 401, { method: 'DELETE' }],
])('%s passes through untouched', async ([, status, init]) => {
  // Longer than either of the interceptor's limits.
  const padding = ' '.repeat(100_000);
  const origin = await listen(async (request, response) => {
    response.writeHead(status, JSON_TYPE).end(`${await text(request)}${padding}`);
  });
  const url = `${origin}/mcp`;
  const { interceptor, received } = intercept(url);
  const response = await interceptor.fetch(url, init);
  expect([response.status, response.url, received]).toEqual([status, url, []]);
  expect(await response.text()).toBe(`${init.body ?? ''}${padding}`);
});
