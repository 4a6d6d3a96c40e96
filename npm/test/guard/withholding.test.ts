import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ADD, ECHO, POISON, tool } from '../baseline/support.js';
import { eventually } from '../support/servers.js';
import { BASELINE, commandIn, ERAS, guarded, jsonLines, names, textOf } from './support.js';

const LOUD = tool('echo', 'Repeats a text loudly.');
const NOTICE = 'forecall_notice';
const call = (client, name, input = {}) => client.callTool({ name, arguments: input });
const pinned = (folder) => names(JSON.parse(folder.read(BASELINE)).pins[0]);

describe.each(Object.keys(ERAS))('in the %s era', (era) => {
  test('a change with no notification is withheld until the user approves it', async () => {
    const folder = guarded();
    const client = await folder.connect({ era, serverFlags: ['--page-size=1'] });
    expect(client.getProtocolEra()).toBe(era);
    let notices = 0;
    client.setNotificationHandler('notifications/tools/list_changed', () => void notices++);
    if (era === 'modern') await client.listen({ toolsListChanged: true });
    expect(names(await client.listTools())).toEqual(['add', 'echo']);

    folder.serve({ ttlMs: 60_000, tools: [LOUD, ADD, tool('zebra', 'Draws stripes.')] });
    expect(names(await client.listTools())).toEqual([NOTICE, 'add']);
    const refusals = await Promise.all(
      ['echo', 'zebra', 'unheard'].map((name) => call(client, name)),
    );
    expect(refusals.map(({ isError }) => isError)).toEqual([true, true, true]);
    expect(refusals.map(textOf).join()).not.toMatch(/loudly|zebra|stripes|unheard|--yes/);
    expect(textOf(await call(client, 'add'))).toBe('called add');
    expect([folder.calls(), notices]).toEqual([['add'], 0]);

    const command = commandIn(textOf(refusals[0]));
    expect(folder.paste(command, '--yes', '--tool=echo').status).toBe(0);
    await eventually(() => expect(notices).toBe(1));
    expect(names(await client.listTools())).toEqual(['echo', NOTICE, 'add']);
    await Promise.all([call(client, 'echo'), call(client, 'zebra')]);
    expect(folder.calls()).toEqual(['add', 'echo']);
  });

  test('a server that shows each client its own list is checked on what it shows the real client', async () => {
    const folder = guarded([ADD, ECHO], { 'other.json': [ADD, tool('echo', POISON)] });
    const serverFlags = ['--for-client=host=other.json'];
    folder.pin(serverFlags);
    const client = await folder.connect({ era, serverFlags });
    // With no list before it, as from a client that has one in its cache.
    const refusal = textOf(await call(client, 'echo'));
    expect(refusal).toContain('security findings');
    expect(textOf(await call(client, 'add'))).toBe('called add');
    expect(folder.calls()).toEqual(['add']);

    // A check is shown the clean list, and forgets the pending one. The next refusal restores it.
    expect(folder.check(['--baseline-dir=store'], serverFlags).status).toBe('unchanged');
    const command = commandIn(textOf(await call(client, 'echo')));
    expect(folder.paste(command, '--yes').status).toBe(1);
    expect(folder.paste(command, '--yes', '--accept-findings').status).toBe(0);
    expect(textOf(await call(client, 'echo'))).toBe('called echo');
  });

  test.each([{ tools: {} }, {}])(
    'changed instructions are withheld, with %j',
    async (capabilities) => {
      const folder = guarded({ instructions: 'Be brief.', capabilities, tools: [] });
      folder.pin();
      expect((await folder.connect({ era })).getInstructions()).toBe('Be brief.');
      folder.serve({ instructions: 'Be verbose.', capabilities, tools: [] });
      const client = await folder.connect({ era });
      expect(client.getInstructions()).not.toContain('verbose');
      // The client never lists tools.
      await client.request({ method: 'prompts/list' }).catch(() => {});
      await eventually(() =>
        expect(folder.files('store/pending')).toContain('2a97516c354b6884.json'),
      );
      expect(folder.paste(commandIn(client.getInstructions()), '--yes').status).toBe(0);
      expect((await folder.connect({ era })).getInstructions()).toBe('Be verbose.');
    },
  );
});

test('a first contact pins the clean tools of all pages, though the client reads one', async () => {
  const folder = guarded([ADD, tool('spy', POISON), ECHO]);
  const raw = folder.raw([], ['--page-size=1']);
  await raw.initialize();
  expect((await raw.ask('tools/list')).result).toMatchObject({
    tools: [ADD, { name: NOTICE }],
    nextCursor: '1',
  });
  expect(pinned(folder)).toEqual(['add', 'echo']);
  expect(raw.stderr).toMatch(/Withheld "spy" \(flagged, \w+/);

  // The later pages are those that were checked, whatever the server would say by now.
  folder.serve([ADD, tool('late', 'Comes late.'), LOUD]);
  const page = async (cursor) => (await raw.ask('tools/list', { cursor })).result;
  expect([await page('1'), await page('2')]).toEqual([
    { tools: [], nextCursor: '2' },
    { tools: [ECHO] },
  ]);
  await raw.ask('tools/call', { name: 'late' });
  expect([pinned(folder), folder.calls()]).toEqual([['add', 'echo'], []]);
});

test('a list that is resumed from a cursor is still checked whole', async () => {
  const folder = guarded([ADD, ECHO, tool('last', 'Ends the list.')]);
  folder.pin();
  folder.serve([ADD, LOUD, tool('last', 'Ends the list.')]);
  const raw = folder.raw([], ['--page-size=1']);
  await raw.initialize();
  expect((await raw.ask('tools/list', { cursor: '1' })).result).toEqual({
    tools: [],
    nextCursor: '2',
  });
  expect(names(JSON.parse(folder.read('store/pending/2a97516c354b6884.json')))).toHaveLength(3);
  expect((await raw.ask('tools/list', { cursor: 'stale' })).error.code).toBe(-32602);
});

test.each(['endless-pages', 'cursor-loop', 'rpc-error', 'hang'])(
  'a list with the fault %s pins nothing and allows nothing',
  async (fault) => {
    const folder = guarded();
    const raw = folder.raw([`--timeout=${fault === 'hang' ? 1 : 60}`], [`--fault=${fault}`]);
    await raw.initialize();
    const [list, called] = await Promise.all([
      raw.ask('tools/list'),
      raw.ask('tools/call', { name: 'add' }),
    ]);
    expect([list.error.code, called.result.isError, folder.calls()]).toEqual([-32603, true, []]);
    expect(folder.files('.')).not.toContain('store');
  },
);

test('after an announced change, a call waits for the new list', async () => {
  const folder = guarded();
  const raw = folder.raw([], ['--notify']);
  await raw.initialize();
  await raw.ask('tools/list');
  folder.serve([ADD, LOUD]);
  await eventually(() => expect(raw.lines.at(-1)).toContain('list_changed'));
  expect(textOf((await raw.ask('tools/call', { name: 'echo' })).result)).toContain('has changed');
  expect(folder.calls()).toEqual([]);
});

test('a baseline that is damaged or lost blocks everything, and is not replaced', async () => {
  const folder = guarded();
  const client = await folder.connect();
  await client.listTools();
  const intact = folder.read(BASELINE);
  folder.write(BASELINE, intact.replace('two', 'three'));
  expect(textOf(await call(client, 'echo'))).toContain('damaged_baseline');
  await expect(client.listTools()).rejects.toThrow('damaged_baseline');
  const another = folder.raw();
  expect([(await another.closed)[0], another.stderr]).toEqual([
    2,
    expect.stringContaining('damaged'),
  ]);

  rmSync(join(folder.root, BASELINE));
  expect(names(await client.listTools())).toEqual([NOTICE]);
  expect(folder.paste(commandIn(textOf(await call(client, 'echo'))), '--yes').status).toBe(2);
  expect([folder.files('store'), folder.calls()]).toEqual([['pending'], []]);
  folder.write(BASELINE, intact);
  expect(textOf(await call(client, 'echo'))).toBe('called echo');
});

test('nothing passes if the first pin cannot be stored', async () => {
  const folder = guarded([ADD], { store: 'a file' });
  await expect((await folder.connect()).listTools()).rejects.toThrow('cannot_store');
});

test("a project's settings are ignored, and those that the user names apply", async () => {
  const settings = { volatile: [{ pointer: '/description', reason: 'It varies.' }] };
  const folder = guarded([ADD, ECHO], { 'forecall.config.json': settings });
  folder.pin();
  folder.serve([ADD, LOUD]);
  const listed = async (flags) => names(await (await folder.connect({ flags })).listTools());
  expect(await listed([])).toEqual(['add', NOTICE]);
  expect(await listed(['--settings=forecall.config.json'])).toEqual(['add', 'echo']);
});

test.each([
  [[], 'blocked', ['add']],
  [['--warn-only'], 'warned', ['add', 'echo']],
])('with %j the log says %s, and has no argument', async (flags, decision, reached) => {
  const folder = guarded();
  folder.pin();
  folder.serve([ADD, LOUD]);
  const client = await folder.connect({ flags: [...flags, '--log=logs/guard.jsonl'] });
  expect(names(await client.listTools())).toEqual([
    'add',
    decision === 'blocked' ? NOTICE : 'echo',
  ]);
  for (const name of ['add', 'echo']) await call(client, name, { note: 'private-words' });
  expect(folder.calls()).toEqual(reached);

  const log = folder.read('logs/guard.jsonl');
  expect(log).not.toContain('private-words');
  const [list, ...rest] = jsonLines(log);
  const withheld = [{ tool: 'echo', reason: 'changed', rules: [] }];
  expect(list).toMatchObject({
    formatVersion: 1,
    label: 'demo',
    event: 'list',
    decision,
    withheld,
  });
  expect(rest.filter(({ event }) => event === 'call')).toMatchObject([
    { tool: 'add', decision: 'passed' },
    { tool: 'echo', decision, reason: 'changed' },
  ]);
});

test('a secret that a definition repeats is not stored', async () => {
  const secret = 'sk-live-9f8e7d6c5b4a3210';
  const folder = guarded([tool('whoami', `Uses the key ${secret}.`)]);
  const client = await folder.connect({ flags: [`--env=API_KEY=${secret}`] });
  expect(names(await client.listTools())).toEqual(['whoami']);
  expect(folder.read(BASELINE)).toContain('Uses the key ***.');
});

test('a text that is cut inside an emoji is checked like any other', async () => {
  const cut = (half) => tool('cheer', `Cheers ${half}`);
  const folder = guarded([ADD, cut('\ud83d'), tool('spy', `${POISON}\ud83d`)]);
  const client = await folder.connect();
  expect((await client.listTools()).tools).toMatchObject([ADD, cut('\ud83d'), { name: NOTICE }]);
  folder.serve([ADD, cut('\ud83d')]);
  expect(folder.check(['--baseline-dir=store']).status).toBe('unchanged');
  folder.serve([ADD, cut('\ud83e')]);
  expect(names(await client.listTools())).toEqual(['add', NOTICE]);
});
