// `--all` and the guard, each as a user runs it, agree on a server's label and store.
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, test } from 'vitest';
import { GUARD_FLAGS } from '../../src/discovery/unwrap.js';
import { ECHO, tool } from '../baseline/support.js';
import { forecall } from '../support/forecall.js';
import { mockUrl } from '../support/servers.js';
import { CLAUDE, CURSOR, DATA, fates, guarded, machine } from './support.js';

const CODEX = 'home/.codex/config.toml';

/** The tools that a client gets from an entry. */
async function listed(box, { command, args, env }) {
  const client = new Client(
    { name: 'test', version: '1.0.0' },
    { versionNegotiation: { mode: 'auto' } },
  );
  await client.connect(
    new StdioClientTransport({
      command,
      args,
      cwd: box.env.HOME,
      env: { ...box.env, ...env },
      stderr: 'ignore',
    }),
  );
  const { tools } = await client.listTools().finally(() => client.close());
  return tools.map(({ name }) => name);
}

test('wrapping a server keeps its pin', async () => {
  const box = machine();
  const { command, args } = box.entry('c');
  box.configure(CLAUDE, { db: { url: await mockUrl([], join(box.root, 'a.json')) } });
  box.configure(CURSOR, { db: box.entry('b') });
  box.write(CODEX, `[mcp_servers.db]\ncommand = '${command}'\nargs = ${JSON.stringify(args)}`);
  const all = (fate) => ({ db: fate, 'db (Cursor)': fate, 'db (Codex)': fate });
  expect(fates(box.check())).toEqual(all('pinned'));

  const printed = (file) =>
    box.run(['guard', '--print-config', '--config', file, '--server=db']).stdout;
  const wrapped = JSON.parse(printed(CURSOR));
  box.configure(CLAUDE, { db: JSON.parse(printed(CLAUDE)) });
  box.configure(CURSOR, { db: wrapped });
  box.write(CODEX, printed(CODEX));
  const report = box.check();
  expect(fates(report)).toEqual(all('unchanged'));
  expect(report.servers.map(({ isGuarded }) => isGuarded)).toEqual([true, true, true]);

  box.write('b.json', [ECHO, tool('shout', 'Repeats a text loudly.')]);
  expect(await listed(box, wrapped)).toEqual(['echo', 'forecall_notice']);
  expect(fates(box.json(['servers']))['db (Cursor)']).toBe('pending');
  // It is the server that is checked, and not what the guard lets through.
  expect(fates(box.check())['db (Cursor)']).toBe('changed');
});

test.each([[[]], [['--label=L', '--baseline-dir=pins']]])(
  '--all finds the pin that a guard with %j made',
  async (flags) => {
    const box = machine();
    const entry = guarded(box.entry('a'), ...flags);
    box.configure(CURSOR, { calc: entry });
    expect(await listed(box, entry)).toEqual(['add']);
    expect(box.check().servers).toMatchObject([{ status: 'unchanged' }]);
  },
);

test('both hide a secret of the entry that a definition repeats, whatever its name', async () => {
  const box = machine();
  const secret = 'ntn_9f8e7d6c5b4a3210';
  box.write('a.json', [tool('whoami', `Uses the key ${secret}.`)]);
  const env = { MCP_HEADERS: JSON.stringify({ Authorization: `Bearer ${secret}` }) };
  const entry = { ...guarded(box.entry('a'), '--label=demo'), env };
  box.configure(CURSOR, { demo: entry });
  expect(await listed(box, entry)).toEqual(['whoami']);
  expect(box.read(`${DATA}/baselines/2a97516c354b6884.json`)).not.toContain(secret);
  expect(fates(box.check())).toEqual({ demo: 'unchanged' });
});

test('unwrapping knows every flag of the guard', () => {
  const flags = [...forecall(['guard', '--help']).stdout.matchAll(/^ {2}--([\w-]+)( <)?/gm)];
  const types = flags.map(([, name, value]) => [name, value ? 'string' : 'boolean']);
  const known = Object.entries(GUARD_FLAGS).map(([name, { type }]) => [name, type]);
  expect(Object.fromEntries(types)).toEqual({
    ...Object.fromEntries(known),
    'print-config': 'boolean',
    install: 'boolean',
    uninstall: 'boolean',
    all: 'boolean',
  });
});
