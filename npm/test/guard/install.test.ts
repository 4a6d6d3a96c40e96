// `guard --install` and `--uninstall`, in a temporary home.
import { chmodSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { expect, onTestFinished, test, vi } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { entriesOf } from '../../src/discovery/config/find.js';
import { ConfigFile } from '../../src/install/config-file.js';
import { dialectOf } from '../../src/install/dialect.js';
import { relocate, unwrap, wrap } from '../../src/install/wrap.js';
import { ECHO, tool } from '../baseline/support.js';
import { CURSOR, DATA, fates, guarded, machine } from '../discovery/support.js';
import { mockUrl } from '../support/servers.js';
import { names, newClient } from './support.js';

const CODEX = 'home/.codex/config.toml';
const GOOSE = 'home/.config/goose/config.yaml';
const SECRET = 'ntn_9f8e7d6c5b4a3210';
const LAUNCHER = ['/bin/node', '/opt/dist/cli.cjs', 'guard', '--label', 'x'];
const INSTALL = ['guard', '--install', '--all', '--yes'];
const UNINSTALL = ['guard', '--uninstall', '--all', '--yes'];

/** The server's tools that the official client gets from an entry. */
async function listed(box, { command, args, env }) {
  const client = newClient('modern');
  const options = { command, args, cwd: box.env.HOME, env: { ...box.env, ...env } };
  await client.connect(new StdioClientTransport({ ...options, stderr: 'ignore' }));
  const list = await client.listTools().finally(() => client.close());
  return names(list).filter((name) => name !== 'forecall_notice');
}

function open(name, content) {
  const box = machine();
  vi.stubEnv('XDG_DATA_HOME', box.env.XDG_DATA_HOME);
  onTestFinished(() => vi.unstubAllEnvs());
  const file = join(box.root, name);
  writeFileSync(file, content);
  return file;
}

test('install, connect, upgrade, approve and uninstall', { timeout: 120_000 }, async () => {
  const box = machine();
  const [a, b] = [box.entry('a'), box.entry('b')];
  box.write('d.json', [tool('get_moon', 'Gives the phase of the moon.')]);
  const d = box.entry('d');
  const url = `${await mockUrl([], join(box.root, 'c.json'))}?key=${SECRET}`;
  const configs = {
    [CURSOR]: `{\r\n\t// Mine\r\n\t"mcpServers": {\r\n\t\t"calc": ${JSON.stringify(a)}, // sums\r\n\t\t"tides": { "type": "http", "url": "${url}", "headers": { "Authorization": "Bearer ${SECRET}" } },\r\n\t},\r\n}`,
    [CODEX]: `# Mine\n[mcp_servers.echo]\ncommand = '${b.command}' # node\nargs = ${JSON.stringify(b.args)}\n`,
    [GOOSE]: `extensions:\n  moon: # mine\n    type: stdio\n    cmd: ${d.command}\n    args:\n${d.args.map((arg) => `    - ${arg}\n`).join('')}    enabled: true\n`,
  };
  for (const [file, text] of Object.entries(configs)) box.write(file, text);
  const read = () => Object.fromEntries(Object.keys(configs).map((file) => [file, box.read(file)]));
  chmodSync(join(box.root, CURSOR), 0o640);

  const asked = box.run(['guard', '--install', '--all']);
  expect(asked.status).toBe(2);
  expect(asked.stdout).toContain('guard --label calc --');
  expect(asked.stdout + asked.stderr).not.toContain(SECRET);
  expect(read()).toEqual(configs);

  expect(box.run(INSTALL).status).toBe(0);
  const installed = read();
  const { calc, tides } = parseJsonc(installed[CURSOR]).mcpServers;
  const { echo } = parseToml(installed[CODEX]).mcp_servers;
  const { cmd, args } = parseYaml(installed[GOOSE]).extensions.moon;
  expect(tides.args.join()).not.toContain(SECRET);
  const lists = await Promise.all(
    [calc, tides, echo, { command: cmd, args }].map((entry) => listed(box, entry)),
  );
  expect(lists).toEqual([['add'], ['get_tide'], ['echo'], ['get_moon']]);
  expect(fates(box.json(['servers']))).toEqual({
    calc: 'pinned',
    tides: 'pinned',
    echo: 'pinned',
    moon: 'pinned',
  });
  expect(box.run(INSTALL).stdout).toContain('0 to edit');
  expect(read()).toEqual(installed);

  box.write('b.json', [ECHO, tool('shout', 'Repeats a text loudly.')]);
  expect(await listed(box, echo)).toEqual(['echo']);
  expect(box.run(['approve', 'echo', '--yes']).status).toBe(0);
  expect(await listed(box, echo)).toEqual(['echo', 'shout']);

  expect(box.run(UNINSTALL).status).toBe(0);
  expect(read()).toEqual(configs);
  if (process.platform === 'win32') return;
  expect(statSync(join(box.root, CURSOR)).mode & 0o777).toBe(0o640);
  const folder = join(box.root, DATA, 'backups');
  const backups = readdirSync(folder, { recursive: true });
  expect(backups).toHaveLength(9);
  expect(backups.filter((path) => statSync(join(folder, path)).mode & 0o077)).toEqual([]);
});

test('entries that would break are left, and a path that has moved is mended', () => {
  const box = machine();
  const left = {
    boxed: { ...box.entry('a'), sandboxEnabled: true },
    socket: { type: 'ws', url: 'ws://127.0.0.1/mcp' },
    signed: { url: 'http://127.0.0.1/mcp', oauth: { clientId: 'me' } },
  };
  const moved = guarded(box.entry('b'), '--warn-only');
  const args = moved.args.with(0, join(box.root, 'gone/dist/cli.cjs'));
  box.configure(CURSOR, { ...left, moved: { ...moved, args } });
  box.configure('.mcp.json', { theirs: box.entry('c') });
  const project = box.read('.mcp.json');

  const { status, stdout } = box.run(INSTALL);
  expect(status).toBe(0);
  expect(stdout).toMatch(/sandbox.*only stdio.*forecall login --config.*when you name it/s);
  expect(JSON.parse(box.read(CURSOR)).mcpServers).toEqual({ ...left, moved });
  expect(box.read('.mcp.json')).toBe(project);
  box.run(['guard', '--install', '--config=.mcp.json', '--yes']);
  expect(box.read('.mcp.json')).toContain('"guard"');
  expect(box.launches()).toBe(0);
});

test('a command line that is written whole is wrapped as its words', () => {
  const box = machine();
  box.configure(CURSOR, { notes: { command: 'npx -y notes-server' } });
  const before = box.read(CURSOR);
  box.run(INSTALL);
  const { args } = JSON.parse(box.read(CURSOR)).mcpServers.notes;
  expect(args.slice(-4)).toEqual(['--', 'npx', '-y', 'notes-server']);
  box.run(UNINSTALL);
  expect(box.read(CURSOR)).toBe(before);
});

test.each([
  [
    'a.json',
    '\uFEFF{"servers": {"x": {\n  "command": "a", // kept\n  "args": [\n    "b" // kept\n  ]\n}}}',
  ],
  ['a.json', '{"mcpServers":{"x":{"command":"a"}}}'],
  ['a.json', '{"mcpServers": {"x": {"transport": {"type": "stdio", "command": "a"}}}}'],
  [
    'a.json',
    '{"mcpServers": {"x": {\n "httpUrl": "http://a/", // kept\n "headers": {"A": "b"}\n}}}',
  ],
  ['a.json', '{"mcp": {"x": {"type": "local", "command": ["a", /* kept */ "b"]}}}'],
  ['a.json', '{"mcp": {"x": {"type": "remote", "url": "http://a/", "headers": {"A": "{env:B}"}}}}'],
  ['a.json', '{"context_servers": {"x": {"command": {"path": "a", "args": []}}}}'],
  [
    'a.toml',
    "[mcp_servers.\"x\"] # kept\r\ncommand = 'a' # kept\r\n[mcp_servers.x.env]\r\nA = '''\r\n[b]'''\r\n",
  ],
  ['a.toml', 'n = 1.5\n[mcp_servers]\nx = { command = "a", args = ["b"] } # kept\n'],
  ['a.toml', 'mcp_servers.x.command = "a" # kept'],
  [
    'a.toml',
    '[mcp_servers.x]\nurl = "http://a/" # kept\nbearer_token_env_var = "T"\n\n[mcp_servers.x.http_headers]\nA = "b"\n[other]\n',
  ],
  [
    'a.yaml',
    'mcpServers:\n  - name: x\n    command: a # kept\n    args:\n      - -y # kept\n      - 80\n',
  ],
  ['a.yaml', 'mcpServers:\n- url: http://a/\n  name: x # kept\n  type: sse\n'],
  ['a.yaml', 'extensions:\r\n  x:\r\n    args: []\r\n    cmd: a # kept\r\n    envs: {}\r\n'],
])('%s is edited in place: %j', (name, text) => {
  const file = open(name, text);
  const edit = (change) => {
    const config = new ConfigFile(file);
    const { path, fields } = config.find(entriesOf(file)[0].keyPath);
    expect(change(config, path, fields, dialectOf(fields, config.isToml))).toBe(true);
    config.save();
    return readFileSync(file, 'utf8');
  };
  const comments = (text) => text.match(/kept/g);
  const wrapped = edit((config, path, fields, dialect) =>
    config.wrap(path, fields, wrap(fields, dialect, LAUNCHER)),
  );
  expect(comments(wrapped)).toEqual(comments(text));
  const moved = edit((config, path, fields, dialect) =>
    config.rewrap(path, fields, relocate(fields, dialect, LAUNCHER.with(0, '/new/node'))),
  );
  expect(moved).toBe(wrapped.replace('/bin/node', '/new/node'));
  const undo = (config, path, fields, dialect) =>
    config.unwrap(path, fields, unwrap(fields, dialect, config.undoOf(path)));
  expect(edit(undo)).toBe(text);

  // The record is now gone, as it is for an entry that was wrapped by hand.
  writeFileSync(file, wrapped);
  const unwrapped = edit(undo);
  expect(unwrapped).not.toMatch(/guard|FORECALL/);
  expect(comments(unwrapped)).toEqual(comments(text));
});

test('a token that was replaced after installing is kept', () => {
  const original = { type: 'sse', serverUrl: 'http://a/', headers: { Authorization: 'old' } };
  const dialect = dialectOf(original, false);
  const wrapped = wrap(original, dialect, LAUNCHER);
  const edited = { ...wrapped, env: { FORECALL_HEADER_1: 'new' } };
  expect(unwrap(edited, dialect, { original, wrapped })).toEqual({
    ...original,
    headers: { Authorization: 'new' },
  });
});

test('an edit that would reach another entry, or a file that has changed, is not made', () => {
  const text = 'extensions:\n  x: &same\n    cmd: a\n  y: *same\n';
  const file = open('a.yaml', text);
  const config = new ConfigFile(file);
  expect(config.edit(['extensions', 'x'], { cmd: 'a' }, { cmd: 'b' })).toBe(false);
  writeFileSync(file, `${text}# new\n`);
  expect(config.save()).toBeUndefined();
  expect(readFileSync(file, 'utf8')).toBe(`${text}# new\n`);
});
