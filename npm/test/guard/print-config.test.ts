// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the references are the clients' own.
import { join } from 'node:path';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { ADD, tool } from '../baseline/support.js';
import { BIN } from '../support/forecall.js';
import { unwrapped } from '../support/servers.js';
import { connect, guarded, names, newClient } from './support.js';

const CURSOR = 'home/.cursor/mcp.json';
const GUARD = [BIN, 'guard', '--label', 'demo'];
const print = (folder, file, ...flags) =>
  folder.run(['guard', '--print-config', '--config', file, '--server', 'demo', ...flags]);
const wrap = (demo, ...flags) =>
  print(guarded([], { 'mcp.json': { servers: { demo } } }), 'mcp.json', ...flags);

test('the printed entry runs, under the label and the pin that --all has given it', async () => {
  const folder = guarded();
  const [command, ...args] = folder.server().filter((word) => !word.startsWith('--call-log'));
  const other = { command, args: [...args, '--page-size=1'] };
  folder.write('home/.claude.json', { mcpServers: { demo: other } });
  folder.write(CURSOR, { mcpServers: { demo: { command, args } } });
  expect(folder.run(['baseline', '--all']).status).toBe(0);

  const entry = JSON.parse(print(folder, CURSOR).stdout);
  expect(entry).toEqual({
    command,
    args: [BIN, 'guard', '--label', 'demo (Cursor)', '--', command, ...args],
  });
  folder.serve([ADD, tool('echo', 'Repeats a text loudly.')]);
  expect(names(await (await connect(folder, entry.args, newClient('legacy'))).listTools())).toEqual(
    ['add', 'forecall_notice'],
  );

  folder.write(CURSOR, { mcpServers: { demo: entry } });
  const again = [print(folder, CURSOR), folder.run(['guard', '--config', CURSOR, '--server=demo'])];
  expect(again).toMatchObject(
    Array(2).fill({ status: 2, stderr: expect.stringContaining('already') }),
  );
});

test('secrets become placeholders, while references and other fields stay', () => {
  const { stdout, stderr } = wrap(
    {
      type: 'stdio',
      command: 'npx',
      args: [
        '-y',
        'db',
        '--token',
        'hunter2',
        '--api-key=${input:key}',
        'postgres://me:hunter3@db/app',
      ],
      env: { PIN: 4321, KEY: '${env:KEY}', OTHER: '${OTHER:-hunter4}', UNSET: null },
      cwd: '${workspaceFolder}',
      extra: { clientSecret: 'hunter5', retries: 2, database: 'mysql://me:hunter6@db' },
    },
    '--warn-only',
    '--no-settings',
  );
  expect(JSON.parse(stdout)).toEqual({
    type: 'stdio',
    command: process.execPath,
    args: [
      ...[...GUARD, '--no-settings', '--warn-only', '--', 'npx', '-y', 'db'],
      ...['--token', '<secret>', '--api-key=${input:key}', 'postgres://<secret>@db/app'],
    ],
    env: { PIN: '<PIN>', KEY: '${env:KEY}', OTHER: '<OTHER>', UNSET: null },
    cwd: '${workspaceFolder}',
    extra: { clientSecret: '<clientSecret>', retries: 2, database: 'mysql://<secret>@db' },
  });
  expect(unwrapped(stderr)).toContain('<secret>, <PIN>, <OTHER>, <clientSecret>');
});

test('a value stays only if both it and its name show that it is no secret', () => {
  const kept = ['--port', '80', '--host=localhost', '--transport', 'stdio', '--log-level', 'debug'];
  const hidden = ['--pin', '8080', '-p', '80', '--port', 'hunter2', '--password-level', 'debug'];
  const env = { PORT: 80, DEBUG: 'true', DB_HOST: 'me:hunter2@db', PASSWORD: 'true' };
  const entry = JSON.parse(wrap({ command: 'server', args: [...kept, ...hidden], env }).stdout);
  expect(entry.args.slice(entry.args.indexOf('server') + 1)).toEqual([
    ...kept,
    ...hidden.map((word) => (word.startsWith('-') ? word : '<secret>')),
  ]);
  expect(entry.env).toEqual({ ...env, DB_HOST: '<DB_HOST>', PASSWORD: '<PASSWORD>' });
});

test('a remote entry becomes a command', () => {
  const { stdout, stderr } = wrap({
    type: 'http',
    url: 'https://example.com/mcp?project=a&token=hunter2',
    headers: { Authorization: 'Bearer ${input:token}', 'X-Key': 'hunter3' },
    oauth: { clientSecret: 'hunter4' },
  });
  expect(JSON.parse(stdout)).toEqual({
    type: 'stdio',
    command: process.execPath,
    args: [
      ...[
        ...GUARD,
        '--header',
        'Authorization: Bearer ${input:token}',
        '--header',
        'X-Key: <X-Key>',
      ],
      'https://example.com/mcp?project=a&token=<secret>',
    ],
  });
  expect(unwrapped(stderr)).toContain('left out: oauth');
});

test("Codex gets TOML, and the guard's paths are full ones", () => {
  const toml =
    '[mcp_servers.demo]\nurl = "https://example.com/mcp"\nbearer_token_env_var = "TOKEN"\ntool_timeout_sec = 9';
  const folder = guarded([], { 'config.toml': toml });
  const { stdout } = print(folder, 'config.toml', '--log=guard.jsonl');
  const flags = [
    '--log',
    join(folder.root, 'guard.jsonl'),
    '--header',
    'Authorization: Bearer <TOKEN>',
  ];
  expect(parse(stdout).mcp_servers.demo).toEqual({
    command: process.execPath,
    args: [...GUARD, ...flags, 'https://example.com/mcp'],
    tool_timeout_sec: 9,
  });
});

test('an entry with no server, or a flag that would be lost, is an error', () => {
  expect([wrap({}), wrap({ command: 'x' }, '--env=A=b')]).toMatchObject(
    Array(2).fill({ status: 2, stdout: '' }),
  );
});
