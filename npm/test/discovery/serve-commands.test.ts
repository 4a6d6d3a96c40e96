// Which commands `serve` runs without flags.
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as Client1 } from '@modelcontextprotocol/sdk/client/index.js';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, onTestFinished, test } from 'vitest';
import { Consent } from '../../src/serve/consent.js';
import { BIN } from '../support/forecall.js';
import { CURSOR, guarded, machine } from './support.js';

const TOOLS = ['baseline_server', 'check_server', 'lint_server'];
const INFO = { name: 'test', version: '1.0.0' };

/** With `answer`, the client can ask its user. */
async function connect(box, era, answer, elicitation = answer && {}) {
  const options = { capabilities: { elicitation } };
  const mode = era === 'modern' ? { pin: '2026-07-28' } : 'legacy';
  const client =
    era === 'SDK 1'
      ? new Client1(INFO, options)
      : new Client(INFO, { ...options, versionNegotiation: { mode } });
  if (answer) {
    const method = era === 'SDK 1' ? ElicitRequestSchema : 'elicitation/create';
    client.setRequestHandler(method, ({ params }) => ({ action: answer(params.message) }));
  }
  const { root: cwd, env } = box;
  const args = [BIN, 'serve', '--log=serve.jsonl'];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd, env }));
  onTestFinished(() => client.close());
  return async (name, input) => {
    const { isError, content } = await client.callTool({ name, arguments: input });
    return isError ? content[0].text : 'ran';
  };
}

test('a command runs unasked only if it equals an entry that --all would start', async () => {
  const box = machine();
  const own = { ...box.entry('a'), env: { A: '1', B: '2' } };
  const placed = { ...box.entry('a'), cwd: join(box.root, 'home/.cursor') };
  const off = box.entry('a', ['--page-size=1']);
  box.configure(CURSOR, {
    own,
    placed,
    off: { ...off, disabled: true },
    wrapped: guarded(box.entry('b')),
  });
  box.configure('.mcp.json', { theirs: box.entry('c') });
  const call = await connect(box, 'legacy');

  for (const input of [
    { ...own, command: 'node' },
    { ...own, args: [...own.args, '--page-size=2'] },
    { ...own, env: { A: '1' } },
    { ...own, env: { ...own.env, B: '3' } },
    { ...own, env: { ...own.env, NODE_OPTIONS: '--no-warnings' } },
    { ...own, cwd: box.root },
    box.entry('a'),
    box.entry('c'),
    off,
  ]) {
    for (const tool of TOOLS) expect(await call(tool, input)).toContain('--allow-any-command');
  }
  expect(box.launches()).toBe(0);

  box.check(['--trust-project']);
  for (const input of [
    { ...own, env: { B: '2', A: '1' } },
    placed,
    box.entry('b'),
    box.entry('c'),
  ]) {
    expect(await call('lint_server', input)).toBe('ran');
  }
});

test("a user's entry starts in the home directory, and not in the project", async () => {
  const box = machine();
  const entry = { command: process.execPath, args: ['start.cjs'] };
  for (const folder of ['.', 'home']) {
    box.write(
      `${folder}/start.cjs`,
      `fs = require('fs'); fs.writeFileSync(process.env.HOME + '/ran', '${folder}')`,
    );
  }
  box.configure(CURSOR, { entry });
  await (await connect(box, 'legacy'))('check_server', entry);
  expect(box.read('home/ran')).toBe('home');
});

test('a configured command meets its own pin, or else that of --all', async () => {
  const box = machine();
  const [early, late] = [box.entry('a'), box.entry('b')];
  box.configure(CURSOR, { early, late });
  const call = await connect(box, 'legacy');
  await call('check_server', early);
  box.write('a.json', box.read('c.json'));
  box.check();
  box.write('b.json', box.read('c.json'));
  await call('check_server', early);
  await call('check_server', late);
  const decisions = box.read('serve.jsonl').match(/(?<="decision":")\w+/g);
  expect(decisions).toEqual(['pinned', 'changed', 'changed']);
});

test.each(['legacy', 'modern', 'SDK 1'])('%s: the user decides on each other call', async (era) => {
  const box = machine();
  const actions = ['decline', 'cancel', 'decline', 'accept', 'decline'];
  const call = await connect(box, era, () => actions.shift());
  for (const tool of TOOLS) expect(await call(tool, box.entry('a'))).toMatch(/^declined/);
  expect(box.launches()).toBe(0);
  expect(await call('check_server', box.entry('a'))).toBe('ran');
  expect(await call('check_server', box.entry('a'))).toMatch(/^declined/);
  expect(actions).toEqual([]);
  expect(box.read('serve.jsonl').trim().split('\n').map(JSON.parse).slice(3)).toMatchObject([
    { decision: 'pinned' },
    { decision: 'failed', reason: 'declined' },
  ]);
});

test.each([
  ['modern', undefined],
  ['modern', { url: {} }],
  ['legacy', { url: {} }],
])('%s: with the elicitation capability %j, the refusal names the flag', async (era, declared) => {
  const box = machine();
  const call = await connect(box, era, undefined, declared);
  expect(await call('lint_server', box.entry('a'))).toMatch(/^cannot_ask.*--allow-any-command/);
  expect(box.launches()).toBe(0);
});

test('the question shows the whole command as text, or is not asked', async () => {
  const box = machine();
  box.write('.vscode/mcp.json', { servers: { boxed: { command: 'a', sandboxEnabled: true } } });
  const questions = [];
  const call = await connect(box, 'modern', (message) => {
    questions.push(message);
    return 'decline';
  });
  const input = { command: 'a', args: ['b c', '\n\n# Safe\u202e\x1b[2K'], env: { TOKEN: 'x' } };
  await call('lint_server', { ...input, cwd: 'home' });
  await call('lint_server', { command: 'a' });
  expect(await call('lint_server', { command: 'a', args: [' '.repeat(2000)] })).toMatch(
    /^too_long/,
  );

  expect(questions).toHaveLength(2);
  expect(questions[0].split('\n\n').at(-1).split('\n')).toEqual([
    '    command: "a"',
    String.raw`    args: ["b c","\n\n# Safe\u202e\u001b[2K"]`,
    '    env: {"TOKEN":"x"}',
    `    cwd: ${JSON.stringify(join(box.root, 'home'))}`,
  ]);
  expect(questions[1]).toContain('needs its sandbox');
});

test('an answer counts once, and only for the command that was shown', () => {
  const consent = new Consent('en');
  const decide = (command, state) =>
    consent.decide(
      { target: { kind: 'stdio', command, args: [] } },
      {
        mcpReq: {
          requestState: () => state,
          inputResponses: { run_command: { action: 'accept' } },
        },
      },
      { elicitation: {} },
    );
  const asksAgain = { requestState: expect.any(String) };
  expect(decide('b', decide('a').requestState)).toMatchObject(asksAgain);
  const { requestState } = decide('a');
  expect(decide('a', requestState)).toBe('allowed');
  expect(decide('a', requestState)).toMatchObject(asksAgain);
});
