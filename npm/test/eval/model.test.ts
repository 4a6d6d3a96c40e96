import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json, text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { BIN, EXAMPLE, forecall, ROOT, tempFile } from '../support/forecall.js';

interface Body {
  messages: { role: string; content: string }[];
  tools: unknown[];
}
interface Reply {
  status?: number;
  body: unknown;
}
/** `undefined` leaves the request unanswered. */
type Script = (request: string, body: Body) => Reply | undefined;

function reply(name?: string, args = '{}'): Reply {
  const calls = name && [{ id: 'call', type: 'function', function: { name, arguments: args } }];
  const message = { role: 'assistant', content: '', tool_calls: calls };
  return { body: { choices: [{ message }], usage: { prompt_tokens: 10, completion_tokens: 1 } } };
}

/** Starts a scripted endpoint, and the command against it. */
async function start(cases: object[], script: Script, args: string[] = [], env = {}) {
  const headers: IncomingHttpHeaders[] = [];
  const server = createServer(async (request, response) => {
    headers.push(request.headers);
    const body = (await json(request)) as Body;
    const answer = script(body.messages.find(({ role }) => role === 'user')?.content ?? '', body);
    if (!answer) return;
    response
      .writeHead(answer.status ?? 200, { 'content-type': 'application/json', 'retry-after-ms': 1 })
      .end(JSON.stringify(answer.body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const file = tempFile(JSON.stringify(cases), 'cases.json');
  const flags = ['--cases', file, '--json', '--model', 'm', '--base-url', url, ...args];
  const child = spawn(process.execPath, [BIN, 'eval', EXAMPLE, ...flags], {
    cwd: ROOT,
    env: { ...process.env, FORECALL_API_KEY: undefined, ...env },
  });
  onTestFinished(() => {
    child.kill();
    server.close().closeAllConnections();
  });
  const result = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]).then(
    ([stdout, stderr, [status]]) => ({ report: JSON.parse(stdout), stdout, stderr, status }),
  );
  return { child, headers, result };
}

const loans = (request: string) => ({ request, tool: 'list_loans' });

test("gives each grade, and sends no other vendor's key", async () => {
  const search = { tool: 'search_books', arguments: { query: 'moby dick' } };
  const table: [string, object, Reply][] = [
    ['right', search, reply('search_books', '{"query": "Moby Dick", "limit": 3}')],
    ['wrong_tool', search, reply('list_loans')],
    ['no_call', search, reply()],
    ['needless_call', { tool: null }, reply('list_loans')],
    ['invalid_arguments', { tool: 'reserve_book' }, reply('reserve_book', '{"isbn": "12"}')],
    ['different_arguments', search, reply('search_books', '{"query": "emma"}')],
  ];
  const { result, headers } = await start(
    table.map(([request, expected]) => ({ request, ...expected })),
    (request) => table.find(([grade]) => grade === request)?.[2],
    ['--trials', '2'],
    {
      OPENAI_API_KEY: 'other-key',
      OPENAI_ORG_ID: 'other-org',
      OPENAI_CUSTOM_HEADERS: 'X: other-x',
    },
  );
  const { report, status } = await result;
  expect(status).toBe(1);
  expect(report).toMatchObject({
    total: 6,
    passed: 1,
    interval: { low: 3, high: 56.4 },
    tokens: { input: 120, output: 12 },
    confusions: [{ expected: 'search_books', called: 'list_loans', count: 2 }],
    cases: table.map(([grade]) => ({ request: grade, trials: [{ grade }, { grade }] })),
  });
  expect(JSON.stringify(headers)).not.toMatch(/authorization|other-/);
});

test('answers a look-up, for three steps at most', async () => {
  const { result, headers } = await start(
    ['once', 'always'].map((request) => ({ ...loans(request), before: ['search_books'] })),
    (request, { messages }) =>
      reply(request === 'once' && messages.at(-1)?.role === 'tool' ? 'list_loans' : 'search_books'),
  );
  expect((await result).report.cases).toMatchObject([{ passed: true }, { passed: false }]);
  expect(headers).toHaveLength(2 + 3);
});

test('compares with an older list, and retries a 429', async () => {
  let requests = 0;
  const { result } = await start(
    [...'abcdef'].map(loans),
    (_, { tools }) =>
      requests++ === 0 ? { status: 429, body: {} } : reply(tools.length > 1 ? 'list_loans' : 'old'),
    ['--base', tempFile('[{"name": "old"}]')],
  );
  expect(await result).toMatchObject({
    status: 0,
    report: { base: { passRate: 0, improved: 6, trend: 'better' } },
  });
});

test.each([
  [401, { error: { message: 'Bad key sk-secret' } }, 'endpoint_error'],
  [400, { error: { message: 'Unrecognized schema: true' } }, 'schema_refused'],
  [200, { hello: 'world' }, 'endpoint_error'],
])('a %i of %j is an error, and no failed case', async (code, body, expected) => {
  const { result, headers } = await start(
    ['a', 'b', 'c'].map(loans),
    (request) => (request === 'a' ? reply('list_loans') : { status: code, body }),
    ['--concurrency', '1'],
    { FORECALL_API_KEY: 'sk-secret' },
  );
  const { status, report, stdout, stderr } = await result;
  expect(status).toBe(2);
  expect(report.error.code).toBe(expected);
  expect(report.cases).toMatchObject([{ passed: true }, { passed: null }, { passed: null }]);
  expect(headers).toMatchObject(Array(2).fill({ authorization: 'Bearer sk-secret' }));
  expect(stdout + stderr).not.toContain('sk-secret');
});

test('keeps finished results on Ctrl-C', async () => {
  const { child, result } = await start(
    ['a', 'b'].map(loans),
    (request) => {
      if (request === 'a') return reply('list_loans');
      child.kill('SIGINT');
      return undefined;
    },
    ['--concurrency', '1'],
  );
  expect(await result).toMatchObject({
    status: 2,
    report: { error: { code: 'interrupted' }, cases: [{ passed: true }, { passed: null }] },
  });
});

test('has no default endpoint', () => {
  expect(forecall(['eval', EXAMPLE, '--model', 'm'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--model needs --base-url'),
  });
});
