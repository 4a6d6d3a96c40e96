import { once } from 'node:events';
import { createServer } from 'node:http';
import { createProxy } from 'proxy';
import { describe, expect, onTestFinished, test } from 'vitest';
import { parseMessage } from '../../src/mcp/jsonrpc.js';
import { readPages, TOOLS } from '../../src/mcp/paging.js';
import { hasValidParamHeaders } from '../../src/mcp/transport/param-headers.js';
import { answer, HELLO, startRaw, textOf } from '../guard/support.js';
import { EVENTS_TYPE, httpServer, JSON_TYPE } from '../support/http-server.js';
import { eventually } from '../support/servers.js';
import { user } from '../support/user.js';

async function guardOf(server) {
  const guard = startRaw(user(), [server.url]);
  await guard.initialize();
  await guard.ask('tools/list');
  return guard;
}

test('HTTP_PROXY is used, with its password, unless NO_PROXY lists the host', async () => {
  const seen = [];
  const proxy = createProxy(createServer()).listen(0, '127.0.0.1');
  proxy.authenticate = ({ url, headers }) => {
    seen.push(url);
    return headers['proxy-authorization'] === `Basic ${btoa('me:swordfish')}`;
  };
  onTestFinished(() => void proxy.close());
  await once(proxy, 'listening');
  const { url } = await httpServer();
  const me = user({ HTTP_PROXY: `me:swordfish@127.0.0.1:${proxy.address().port}` });

  expect((await me.run(['dump', url], { NO_PROXY: '127.0.0.1' })).status).toBe(0);
  expect(seen).toEqual([]);
  expect((await me.run(['dump', url])).status).toBe(0);
  expect(new Set(seen)).toEqual(new Set([url]));

  // Nothing at this port speaks TLS, but the tunnel is asked for.
  await me.run(['dump', url.replace('http:', 'https:')]);
  expect(seen).toContain(new URL(url).host);

  await once(proxy.close(), 'close');
  const { stderr } = await me.run(['dump', url]);
  expect(stderr).toMatch(/ECONNREFUSED.*HTTP_PROXY is set/);
  expect(stderr).not.toContain('swordfish');
});

describe('a capture', () => {
  test('waits out a 429, unless that would pass the deadline', async () => {
    const waits = ['0', '0', '3600'];
    const { url } = await httpServer((_, response, { method }) => {
      if (method !== 'tools/list' || waits.length === 0) return undefined;
      return response.writeHead(429, { 'retry-after': waits.pop() }).end();
    });
    expect((await user().run(['dump', url])).stderr).toMatch(/HTTP 429.*3,600 s/);
    expect([(await user().run(['dump', url])).status, waits]).toEqual([0, []]);
  });

  test('renews an expired session', async () => {
    const server = await httpServer((_request, _response, { method }) => {
      if (method === 'tools/list') server.sessions.delete('1');
    });
    expect((await user().run(['dump', server.url])).status).toBe(0);
    expect(server.methods).toEqual(['initialize', 'initialize', 'tools/list']);
  });

  test('finds no tools in a server that declares none and refuses the list', async () => {
    const { url } = await httpServer((_, response, { id, method }) => {
      const error = { code: -32600, message: 'No.' };
      const reply = method === 'initialize' ? { result: HELLO } : { error };
      return response
        .writeHead(200, JSON_TYPE)
        .end(JSON.stringify({ jsonrpc: '2.0', id, ...reply }));
    });
    const { stdout } = await user().run(['dump', '--protocol=legacy', url]);
    expect(JSON.parse(stdout).tools).toEqual([]);
  });

  test('does not wait for a stream that cannot be resumed', async () => {
    const { url } = await httpServer((request, response, { method }) => {
      if (request.method === 'GET') return response.writeHead(500).end();
      if (method !== 'tools/list') return undefined;
      return response.writeHead(200, EVENTS_TYPE).end('id: 1\nretry: 1\ndata:\n\n');
    });
    expect((await user().run(['dump', url])).stderr).toContain('the stream ended with no reply');
  });

  test('names the protocol version, though the handshake is answered with a string id', async () => {
    const versions = [];
    const { url } = await httpServer(({ headers }, response, { id, method }) => {
      if (method === 'tools/list') versions.push(headers['mcp-protocol-version']);
      if (method !== 'initialize') return undefined;
      return response.writeHead(200, JSON_TYPE).end(answer(HELLO, `"${id}"`));
    });
    await user().run(['dump', '--protocol=legacy', url]);
    expect(versions).toEqual([HELLO.protocolVersion]);
  });
});

describe('the guard', () => {
  test('renews an expired session, and checks the list before the call goes on', async () => {
    const server = await httpServer();
    const guard = await guardOf(server);
    server.sessions.clear();
    expect((await guard.ask('tools/call', { name: 'add' })).result).toEqual({ content: [] });
    server.sessions.clear();
    server.tools[0].description = 'Subtracts two numbers.';
    expect(textOf((await guard.ask('tools/call', { name: 'add' })).result)).toMatch(/has changed/);
    expect(server.methods.filter((method) => method === 'tools/call')).toHaveLength(1);
  });

  test('reopens its notification stream, and finds what changed meanwhile', async () => {
    let refusals = 0;
    const server = await httpServer(
      ({ method }, response) => method === 'GET' && refusals-- > 0 && response.writeHead(503).end(),
    );
    const guard = await guardOf(server);
    await eventually(() => expect(server.streams).toHaveLength(1));
    refusals = 2;
    server.tools[0].description = 'Subtracts two numbers.';
    server.streams[0].destroy();
    await eventually(() => expect(guard.lines.join()).toContain('tools/list_changed'));
    expect(guard.stderr).toContain('Withheld "add" (changed');
  });

  test('answers a request whose reply is empty or cut', async () => {
    const faults = {
      accepted: (response) => response.writeHead(202).end(),
      empty: (response) => response.writeHead(200, JSON_TYPE).end(),
      silent: (response) => response.writeHead(200, EVENTS_TYPE).end(),
      cut: (response) => response.writeHead(200, JSON_TYPE).write('{"', () => response.destroy()),
      torn: (response) =>
        response.writeHead(200, EVENTS_TYPE).write('data: {', () => response.destroy()),
      lost: (response) => response.writeHead(404).end(),
    };
    const server = await httpServer((_, response, { method }) => {
      faults[method]?.(response);
      return method in faults;
    });
    const guard = await guardOf(server);
    for (const method of Object.keys(faults)) {
      expect((await guard.ask(method)).error.code, method).toBe(-32603);
    }
  });

  test('stays up if an HTTP+SSE server refuses access, and tries again', async () => {
    let stream = null;
    let refusals = 1;
    const { url } = await httpServer(({ method }, response, { id }) => {
      if (refusals-- > 0) return response.writeHead(401).end();
      if (method === 'GET') stream = response.writeHead(200, EVENTS_TYPE);
      else response.writeHead(202).end();
      stream.write(id ? `data: ${answer(HELLO, id)}\n\n` : 'event: endpoint\ndata: /post\n\n');
      return true;
    });
    const me = user();
    me.write('config.json', { mcpServers: { old: { type: 'sse', url } } });
    const guard = startRaw(me, ['--config=config.json', '--server=old']);
    expect((await guard.ask('initialize', HELLO)).error.message).toContain('forecall login');
    expect((await guard.ask('initialize', HELLO)).result).toEqual(HELLO);
  });

  test("passes on a modern server's refusal of `initialize`", async () => {
    const error = { code: -32020, message: 'Only 2026-07-28.' };
    const { url } = await httpServer(({ method }, response) =>
      method === 'GET'
        ? response.writeHead(401).end()
        : response.writeHead(400, JSON_TYPE).end(JSON.stringify({ jsonrpc: '2.0', id: 1, error })),
    );
    expect((await startRaw(user(), [url]).ask('initialize', HELLO)).error).toEqual(error);
  });
});

test('an empty cursor that leads back to the first page ends the list', async () => {
  const warnings = [];
  const source = {
    warn: ({ code }) => warnings.push(code),
    request: async (_, { cursor }) =>
      parseMessage(
        answer(cursor ? { tools: [2], nextCursor: '' } : { tools: [1], nextCursor: 'b' }, 0),
      ),
  };
  const pages = await readPages(source, TOOLS, { maxBytes: 1000, maxTools: 10 });
  expect(pages.map(({ members }) => [...members.values()])).toEqual([['[1]', '"b"'], ['[2]']]);
  expect(warnings).toEqual(['empty_cursor']);
});

test('an `x-mcp-header` must be a distinct token, on a scalar property', () => {
  const header = (name, type = 'string') => ({ type, 'x-mcp-header': name });
  const isValid = (properties) => hasValidParamHeaders({ inputSchema: { properties } });
  expect(isValid({ a: header('A'), b: { properties: { c: header('C', 'integer') } } })).toBe(true);
  expect(isValid({ a: header('A B') })).toBe(false);
  expect(isValid({ a: header('A', 'object') })).toBe(false);
  expect(isValid({ a: header('A'), b: header('a') })).toBe(false);
  expect(isValid({ a: { items: header('A') } })).toBe(false);
});
