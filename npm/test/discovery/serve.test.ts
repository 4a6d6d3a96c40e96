import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { BIN } from '../support/forecall.js';
import { CURSOR, fates, machine } from './support.js';

const SERVE = [BIN, 'serve', '--configured-only'];

test('a model can name a configured server, and nothing else', async () => {
  const box = machine();
  box.configure(CURSOR, { calc: box.entry('a'), off: { ...box.entry('b'), disabled: true } });
  box.configure('.mcp.json', { theirs: box.entry('c') });
  const client = new Client({ name: 'test', version: '1.0.0' });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: SERVE,
      cwd: box.root,
      env: box.env,
    }),
  );
  onTestFinished(() => client.close());
  const { tools } = await client.listTools();
  expect(
    JSON.stringify(tools.map(({ description, inputSchema }) => [description, inputSchema])),
  ).not.toMatch(/\burl\b|"command"/);
  const call = (name, input) => client.callTool({ name, arguments: input });

  for (const name of ['baseline_server', 'check_server', 'lint_server']) {
    for (const input of [
      box.entry('b'),
      { server: 'calc', ...box.entry('b') },
      { server: 'calc', label: 'x' },
      { server: 'theirs' },
      { server: 'off' },
    ]) {
      expect((await call(name, input)).isError).toBe(true);
    }
  }
  expect(box.launches()).toBe(0);

  expect((await call('list_servers', {})).structuredContent).toEqual({
    servers: [{ server: 'calc', clients: ['Cursor'] }],
  });
  expect((await call('check_server', { server: 'calc' })).structuredContent.status).toBe('pinned');
  expect((await call('lint_server', { server: 'calc' })).structuredContent.toolCount).toBe(1);
  expect(fates(box.check()).calc).toBe('unchanged');
});

test('its tools pass our own lint', () => {
  const { stdout } = machine().run([
    'lint',
    '--json',
    '--fail-on=major',
    '--min-tool-score=80',
    '--',
    process.execPath,
    ...SERVE,
  ]);
  expect(JSON.parse(stdout)).toMatchObject({ toolCount: 5, failedGates: [] });
});
