// The official client and real servers, with and without the guard between them.
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { McpServer as OldServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { ADD, tool } from '../baseline/support.js';
import { ROOT } from '../support/forecall.js';
import { createSdkServer } from '../support/sdk-server.mjs';
import { eventually, listen, mockUrl } from '../support/servers.js';
import {
  answer,
  connect,
  ERAS,
  GUARD,
  guarded,
  HELLO,
  names,
  newClient,
  startRaw,
  textOf,
} from './support.js';

const EVERYTHING = join(ROOT, 'node_modules/@modelcontextprotocol/server-everything/dist');
const SDK_SERVER = join(ROOT, 'npm/test/support/sdk-server.mjs');
const behindGuard = (args) => [...GUARD, '--', process.execPath, ...args];

/** Uses every direction of the protocol, and returns all that the client saw. */
async function exerciseProtocol(args) {
  const capabilities = { sampling: {}, elicitation: { form: {} }, roots: {} };
  const client = newClient('legacy', { capabilities });
  const asked = [];
  const respond = (result) => (request) => asked.push(request) && result;
  const sample = { role: 'assistant', model: 'none', content: { type: 'text', text: 'Sampled.' } };
  client.setRequestHandler('sampling/createMessage', respond(sample));
  client.setRequestHandler('elicitation/create', respond({ action: 'decline' }));
  client.setRequestHandler('roots/list', () => ({ roots: [{ uri: 'file:///project' }] }));
  await connect(guarded(), args, client);

  const call = (name, input = {}, options = {}) =>
    client.callTool({ name, arguments: input }, options);
  const slow = (duration, steps, options) =>
    call('trigger-long-running-operation', { duration, steps }, options);
  const progress = [];
  const cancel = new AbortController();
  const cancelling = { signal: cancel.signal, onprogress: () => cancel.abort('Enough.') };
  return {
    handshake: [
      client.getServerVersion(),
      client.getServerCapabilities(),
      client.getInstructions(),
    ],
    tools: await client.listTools(),
    prompts: await client.listPrompts(),
    resources: await client.listResources(),
    echo: await call('echo', { message: 'héllo\n⏰'.repeat(50_000) }),
    image: await call('get-tiny-image'),
    invalid: await call('get-sum', { a: 'one' }),
    slow: await slow(0.9, 3, { onprogress: (step) => progress.push(step) }),
    // The SDK may drop a step that arrives together with the result.
    progress: progress.slice(0, 1),
    cancelled: await slow(30, 300, cancelling).catch(String),
    sampled: await call('trigger-sampling-request', { prompt: 'Hi' }),
    elicited: await call('trigger-elicitation-request'),
    roots: await call('get-roots-list'),
    asked,
  };
}

/** server-everything on loopback: its own HTTP mode would listen on every interface. */
async function everythingUrl() {
  const { server, cleanup } = (await import(join(EVERYTHING, 'server/index.js'))).createServer();
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: () => 'one' });
  await server.connect(transport);
  onTestFinished(() => cleanup('one'));
  return listen((request, response) => transport.handleRequest(request, response));
}

test('server-everything gives the same results, on stdio and at a URL', async () => {
  const server = [join(EVERYTHING, 'index.js')];
  const direct = await exerciseProtocol(server);
  expect(direct).toMatchObject({ asked: { length: 2 }, progress: { length: 1 } });
  expect([direct.cancelled, textOf(direct.roots)].join()).toMatch(/Enough.*file:\/\/\/project/s);
  expect(await exerciseProtocol(behindGuard(server))).toEqual(direct);
  expect(await exerciseProtocol([...GUARD, await everythingUrl()])).toEqual(direct);
}, 180_000);

test('a modern server on the SDK gives the same results', async () => {
  const useServer = async (args) => {
    const client = await connect(guarded(), args, newClient('modern'));
    const called = await client.callTool({ name: 'now' });
    return [client.getProtocolEra(), client.getInstructions(), called, await client.listTools()];
  };
  expect(await useServer(behindGuard([SDK_SERVER, 'modern']))).toEqual(
    await useServer([SDK_SERVER, 'modern']),
  );
});

test.each(Object.keys(ERAS))('a %s server at a URL is guarded, with its headers', async (era) => {
  const folder = guarded([ADD]);
  const flags = [
    `--era=${era}`,
    '--notify',
    '--require-header=X-Key: open',
    `--call-log=${join(folder.root, 'calls.log')}`,
  ];
  const url = await mockUrl(flags, join(folder.root, 'server.json'));
  await expect(connect(folder, [...GUARD, url], newClient('modern'))).rejects.toThrow('401');

  const client = await connect(
    folder,
    [...GUARD, '--header=X-Key: open', url],
    newClient('modern'),
  );
  let notices = 0;
  client.setNotificationHandler('notifications/tools/list_changed', () => void notices++);
  if (era === 'modern') await client.listen({ toolsListChanged: true });
  expect([client.getProtocolEra(), names(await client.listTools())]).toEqual([era, ['add']]);
  await client.callTool({ name: 'add' });
  folder.serve([tool('add', 'Adds three numbers.')]);
  await eventually(() => expect(notices).toBeGreaterThan(0));
  expect((await client.callTool({ name: 'add' })).isError).toBe(true);
  expect(folder.calls()).toEqual(['add']);
});

test('a server that has only HTTP+SSE is found', async () => {
  let transport: SSEServerTransport;
  const origin = await listen(async (request, response) => {
    if (request.url.startsWith('/post')) return transport.handlePostMessage(request, response);
    if (request.method !== 'GET') return response.writeHead(405).end();
    transport = new SSEServerTransport('/post', response);
    await createSdkServer(OldServer).connect(transport);
  });
  const client = await connect(guarded(), [...GUARD, origin], newClient('modern'));
  expect([names(await client.listTools()), await client.callTool({ name: 'now' })]).toEqual([
    ['now'],
    { content: [] },
  ]);
});

test('a modern call over HTTP has the headers that its schema asks for, and can be cancelled', async () => {
  let state = 'idle';
  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: 'regions', version: '1.0.0' });
    const inputSchema = z.object({ region: z.string().meta({ 'x-mcp-header': 'Region' }) });
    server.registerTool('locate', { inputSchema }, ({ region }) => ({
      content: [{ type: 'text', text: region }],
    }));
    return server;
  });
  const origin = await listen(async (request, response) => {
    const { method, headers } = request;
    const body = await text(request);
    if (headers['mcp-param-region'] === 'nowhere') {
      state = 'waiting';
      return response.on('close', () => {
        state = 'cancelled';
      });
    }
    const reply = await handler.fetch(new Request(origin, { method, headers, body }));
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  });
  const client = await connect(guarded(), [...GUARD, origin], newClient('modern'));
  const locate = (region, options) =>
    client.callTool({ name: 'locate', arguments: { region } }, options);
  expect([textOf(await locate('west')), textOf(await locate(' 東京'))]).toEqual(['west', ' 東京']);

  const cancel = new AbortController();
  locate('nowhere', { signal: cancel.signal }).catch(() => {});
  await eventually(() => expect(state).toBe('waiting'));
  cancel.abort();
  await eventually(() => expect(state).toBe('cancelled'));
});

test('over HTTP a message passes byte for byte, and a broken stream is an error', async () => {
  const odd = '{"big": 9007199254740993,"2":1.0,"1":"é"}';
  const bodies = [];
  const origin = await listen(async (request, response) => {
    bodies.push(await text(request));
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(bodies.length === 1 ? `data: ${answer(odd, 1)}\n\n` : '');
  });
  const raw = startRaw(guarded(), [origin]);
  const line = `{"jsonrpc":"2.0","id":1,"method":"ping","params":${odd}}`;
  raw.send(line);
  await raw.reply(1);
  expect([bodies, raw.lines]).toEqual([[line], [answer(odd, 1)]]);
  expect((await raw.ask('initialize', HELLO)).error.message).toContain('no reply');
});

test('over HTTP a request gets an error if its response is not the reply', async () => {
  const other = await listen((_, response) => response.end());
  const responses = {
    empty: [200, { 'content-type': 'application/json' }, ''],
    page: [200, { 'content-type': 'text/html' }, 'the words of the server'],
    moved: [307, { location: `${other}/the-words-of-the-server` }, ''],
  };
  const origin = await listen(async (request, response) => {
    const [status, headers, body] = responses[JSON.parse(await text(request)).method];
    response.writeHead(status, headers).end(body);
  });
  const raw = startRaw(guarded(), [origin]);
  expect((await raw.ask('empty')).error.message).toContain('no reply');
  expect((await raw.ask('page')).error.message).toContain('no reply');
  expect((await raw.ask('moved')).error.message).toContain(`redirects to ${other}`);
  expect(raw.lines.join()).not.toContain('words');
});
