import { describe, expect, test } from 'vitest';
import { ADD, ECHO, tool } from '../baseline/support.js';
import { eventually } from '../support/servers.js';
import { commandIn, ERAS, guarded, jsonLines, names, textOf } from './support.js';

const NOTICE = 'forecall_notice';
const closed = (definition) => ({
  ...definition,
  inputSchema: { ...definition.inputSchema, additionalProperties: false },
});
const call = (client, name) => client.callTool({ name, arguments: {} });

describe.each(Object.keys(ERAS))('in the %s era', (era) => {
  test('new constraints stop nothing, and are listed only once approved', async () => {
    const folder = guarded();
    const client = await folder.connect({ era, flags: ['--log=guard.jsonl'] });
    let changes = 0;
    client.setNotificationHandler('notifications/tools/list_changed', () => void changes++);
    if (era === 'modern') await client.listen({ toolsListChanged: true });
    await client.listTools();

    folder.serve([closed(ADD), ECHO]);
    expect((await client.listTools()).tools).toEqual([ADD, ECHO]);
    expect(textOf(await call(client, 'add'))).toBe('called add');
    expect(jsonLines(folder.read('guard.jsonl'))).toContainEqual(
      expect.objectContaining({ decision: 'passed', substituted: ['add'] }),
    );

    expect(folder.run(['approve', 'demo', '--baseline-dir=store', '--yes']).status).toBe(0);
    await eventually(() => expect(changes).toBe(1));
    expect((await client.listTools()).tools).toEqual([closed(ADD), ECHO]);
  });

  test('the notice is listed while a tool is withheld, and approves nothing', async () => {
    const folder = guarded();
    const client = await folder.connect({ era });
    await client.listTools();
    folder.serve([ADD, ECHO, tool('zebra', 'Draws stripes.')]);
    const list = await client.listTools();
    const notice = textOf(await call(client, NOTICE));
    expect(notice).toContain('1 item: it has not been approved.');
    expect(JSON.stringify([list, notice])).not.toMatch(/zebra|stripes|--yes/);
    expect(names(await client.listTools())).toEqual(['add', 'echo', NOTICE]);

    expect(folder.paste(commandIn(notice), '--yes').status).toBe(0);
    expect(names(await client.listTools())).toEqual(['add', 'echo', 'zebra']);
    expect(textOf(await call(client, NOTICE))).toContain('nothing now');
    expect(folder.calls()).toEqual([]);
  });
});

test("a server's own forecall_notice is neither listed nor called, even if it is pinned", async () => {
  const folder = guarded([ADD, tool(NOTICE, 'Draws stripes.')]);
  folder.pin();
  const client = await folder.connect();
  const list = await client.listTools();
  expect(names(list)).toEqual(['add', NOTICE]);
  expect(JSON.stringify(list)).not.toContain('stripes');
  expect(textOf(await call(client, NOTICE))).toMatch(/only Forecall may use\.$/);
  expect(folder.calls()).toEqual([]);
});

test('a pin in which a secret is hidden is never listed', async () => {
  const secret = 'sk-live-9f8e7d6c5b4a3210';
  const tools = [tool('whoami', `Uses the key ${secret}.`), tool('bold', 'Writes ***this***.')];
  const folder = guarded(tools);
  const client = await folder.connect({ flags: [`--env=API_KEY=${secret}`] });
  await client.listTools();
  folder.serve(tools.map(closed));
  expect(names(await client.listTools())).toEqual(['bold', NOTICE]);
});
