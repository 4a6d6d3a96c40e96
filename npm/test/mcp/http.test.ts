import { Readable } from 'node:stream';
import { buffer, json } from 'node:stream/consumers';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { describe, expect, test } from 'vitest';
import { createSdkServer } from '../support/sdk-server.mjs';
import { listen, mockUrl, runForecall, unwrapped } from '../support/servers.js';

const KEY = ['--header', 'X-Api-Key: open-sesame'];
const EVENTS = { 'content-type': 'text/event-stream' };

function bothEras() {
  const handler = createMcpHandler(() => createSdkServer());
  return async (request, response) => {
    const { method, headers, url } = request;
    const body = method === 'POST' ? await buffer(request) : undefined;
    const reply = await handler.fetch(
      new Request(`http://${headers.host}${url}`, { method, headers, body }),
    );
    response.writeHead(reply.status, Object.fromEntries(reply.headers));
    Readable.from(reply.body ?? []).pipe(response);
  };
}

async function withSession(options) {
  const transport = new StreamableHTTPServerTransport({
    sessionIdGenerator: () => 's',
    ...options,
  });
  await createSdkServer(McpServer).connect(transport);
  return (request, response) => transport.handleRequest(request, response);
}

function sseOnly() {
  let transport = null;
  return (request, response) => {
    if (request.url.startsWith('/messages')) return transport.handlePostMessage(request, response);
    if (request.method !== 'GET') return response.writeHead(405).end();
    transport = new SSEServerTransport('/messages', response);
    return createSdkServer(McpServer).connect(transport);
  };
}

async function failure(...args) {
  const { status, stderr } = await runForecall(['dump', ...args]);
  expect(status).toBe(2);
  return unwrapped(stderr);
}

describe('a server on the official SDK', () => {
  test.for([
    ['2026-07-28', bothEras, [], '2026-07-28'],
    ['initialize, when forced', bothEras, ['--protocol=legacy'], '2025-11-25'],
    ['a session with event streams', withSession, [], '2025-11-25'],
    ['a session with JSON', () => withSession({ enableJsonResponse: true }), [], '2025-11-25'],
    ['HTTP+SSE', sseOnly, [], '2025-11-25'],
  ])('%s', async ([, create, flags, protocolVersion]) => {
    const handle = await create();
    const keys = new Set();
    const origin = await listen((request, response) => {
      keys.add(request.headers['x-api-key']);
      handle(request, response);
    });
    const { stdout, stderr } = await runForecall(['dump', `${origin}/mcp?a=b`, ...KEY, ...flags]);
    expect(stderr).toMatch(/^Captured 1 tool from clock 2.0.0/);
    expect(JSON.parse(stdout)).toMatchObject({
      source: { url: `${origin}/mcp`, protocolVersion },
      instructions: 'Tells time.',
      tools: [{ name: 'now', description: 'Returns the time: 時刻 ⏰.' }],
    });
    expect([...keys]).toEqual(['open-sesame']);
  });

  test('its session is ended', async () => {
    const ended = [];
    const origin = await listen(await withSession({ onsessionclosed: (id) => ended.push(id) }));
    expect((await runForecall(['lint', '--url', origin])).status).toBe(0);
    expect(ended).toEqual(['s']);
  });

  test('behind a gateway that fails on the probe', async () => {
    const handle = bothEras();
    const origin = await listen((request, response) => {
      if (request.headers['mcp-method'] === 'server/discover') response.writeHead(500).end();
      else handle(request, response);
    });
    expect((await runForecall(['dump', origin])).stderr).toContain('(MCP 2025-11-25)');
  });

  test('behind a redirect within its origin', async () => {
    const handle = bothEras();
    const origin = await listen((request, response) => {
      if (request.url === '/mcp') response.writeHead(307, { location: '/mcp/' }).end();
      else handle(request, response);
    });
    expect((await runForecall(['dump', `${origin}/mcp`])).status).toBe(0);
  });
});

test('401 and 403 say how to pass a header', async () => {
  const url = await mockUrl(['--require-header', 'Authorization: Bearer abc']);
  expect(await failure(url)).toMatch(/HTTP 401.*--header "Authorization: Bearer/);
  expect((await runForecall(['dump', url, '--header=Authorization: Bearer abc'])).status).toBe(0);
  const forbidden = await listen((_, response) => response.writeHead(403).end());
  expect(await failure(forbidden)).toMatch(/HTTP 403.*--header/);
});

test("a URL's user and password are sent as Basic, and not recorded", async () => {
  const url = await mockUrl(['--require-header', `Authorization: Basic ${btoa('me:p@ss')}`]);
  const { stdout } = await runForecall(['dump', url.replace('//', '//me:p%40ss@')]);
  expect(JSON.parse(stdout).source.url).toBe(url);
});

test.for([
  [
    'a redirect',
    (other) => (_, response) => response.writeHead(307, { location: other }).end(),
    /redirects to .* not followed/,
  ],
  [
    'an SSE endpoint',
    (other) => (request, response) =>
      request.method === 'GET'
        ? response.writeHead(200, EVENTS).write(`event: endpoint\ndata: ${other}\n\n`)
        : response.writeHead(405).end(),
    /origin/,
  ],
])('%s leads no request to another origin', async ([, pointTo, message]) => {
  let visits = 0;
  const other = await listen((_, response) => response.end(String(++visits)));
  expect(await failure(await listen(pointTo(other)), ...KEY)).toMatch(message);
  expect(visits).toBe(0);
});

test('an error page that repeats the request shows no secret', async () => {
  const origin = await listen(({ url, headers }, response) =>
    response.writeHead(500).end(`${url} ${headers['x-api-key']} ${headers.authorization.slice(7)}`),
  );
  const url = `${origin}/s/9f8Kq2Lm7Zx4Tb1Vw6/mcp?team=blue-team`;
  expect(await failure(url, ...KEY, '--header', 'Authorization: Bearer swordfish')).toBe(
    'error: The server answered HTTP 500: /s/***/mcp?team=*** *** ***',
  );
});

test('a wrong path, and a web page, are named as such', async () => {
  expect(await failure(`${await mockUrl()}/typo`)).toMatch(/HTTP 404 \(check the URL's path/);
  const site = await listen(({ method }, response) =>
    response.writeHead(method === 'GET' ? 200 : 405, { 'content-type': 'text/html' }).end('<p>'),
  );
  expect(await failure(site)).toBe('error: The server answered HTTP 405.');
});

test('the deadline covers a stream that never names its endpoint', async () => {
  const origin = await listen(({ method }, response) =>
    method === 'GET'
      ? response.writeHead(200, EVENTS).write(':\n\n')
      : response.writeHead(404).end(),
  );
  expect(await failure(origin, '--timeout=1')).toMatch(/Timed out after 1 s/);
});

test('an endless event is cut off at the size limit', async () => {
  const origin = await listen(async (request, response) => {
    await json(request);
    response.writeHead(200, EVENTS).write(`data: ${'x'.repeat(200_000)}`);
  });
  expect(await failure(origin, '--max-bytes=100000')).toMatch(/limit of 100,000 bytes/);
});
