import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { join as commandLine } from 'shlex';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { parse, stringify } from 'yaml';
import { readEntry } from '../../src/discovery/config/entry.js';
import { entriesOf } from '../../src/discovery/config/find.js';
import { readClientConfigs } from '../../src/discovery/entries.js';
import { skipReason } from '../../src/discovery/skip.js';
import { unwrap } from '../../src/discovery/unwrap.js';
import { wrapEntry } from '../../src/guard/wrap.js';
import { project } from '../support/project.js';
import { CLAUDE, CURSOR, fates, GEMINI, machine } from './support.js';

const GOOSE = 'home/.config/goose/config.yaml';
const OPENCODE = 'home/.config/opencode/opencode.json';
const CONTINUE = 'home/.continue/config.yaml';
const CLINE = 'home/.cline/data/settings/cline_mcp_settings.json';
const STORAGE = 'home/.config/Code/User/globalStorage';
const URL = 'https://example.com/mcp';
const NOTES = { command: 'notes', args: ['--port', '80'], env: { MODE: 'test' } };
const COMMON = { mcpServers: { notes: NOTES } };

const GOOSE_TEXT = `GOOSE_PROVIDER: ollama
extensions:
  developer:
    bundled: true
    enabled: true
    name: developer
    type: builtin
  # Mine
  notes:
    args:
    - --port
    - '80'
    bundled: null
    cmd: notes
    enabled: true
    env_keys: []
    envs: {MODE: test}
    name: Notes
    timeout: 300
    type: stdio
`;
const CONTINUE_TEXT = `%YAML 1.1
---
name: Mine
schema: v1
shared: &shared
  env:
    MODE: test
mcpServers:
  - name: notes
    <<: *shared
    command: notes
    args: [--port, 80]
`;
const OPENCODE_TEXT = `{
  "$schema": "https://opencode.ai/config.json",
  // Mine
  "mcp": {
    "notes": { "type": "local", "command": ["notes", "--port", "80"], "environment": { "MODE": "test" }, },
    "elsewhere": { "enabled": false },
  },
}`;
const CLINE_NESTED = { mcpServers: { notes: { transport: { type: 'stdio', ...NOTES } } } };

function found(files, env = {}) {
  const { root } = project({ 'work/.git/HEAD': '', ...files });
  const home = join(root, 'home');
  for (const [name, value] of Object.entries({ HOME: home, ...env })) vi.stubEnv(name, value);
  onTestFinished(vi.unstubAllEnvs);
  const host = { platform: 'linux', root, home, cwd: join(root, 'work'), env };
  return { root, ...readClientConfigs(host) };
}
const targets = (files, env) => found(files, env).entries.map((entry) => readEntry(entry));
const skips = (files) =>
  Object.fromEntries(found(files).entries.map((entry) => [entry.name, skipReason(entry)]));

describe.each([
  ['opencode', OPENCODE, OPENCODE_TEXT],
  ['opencode', 'work/opencode.jsonc', OPENCODE_TEXT],
  ['Cline', CLINE, CLINE_NESTED],
  ['Cline', `${STORAGE}/saoudrizwan.claude-dev/settings/cline_mcp_settings.json`, COMMON],
  ['Roo Code', `${STORAGE}/rooveterinaryinc.roo-cline/settings/mcp_settings.json`, COMMON],
  ['Roo Code', 'work/.roo/mcp.json', COMMON],
  ['Continue', CONTINUE, CONTINUE_TEXT],
  ['Continue', 'work/.continue/mcpServers/mine.yml', CONTINUE_TEXT],
  ['Continue', 'work/.continue/mcpServers/notes.json', NOTES],
  ['Goose', GOOSE, GOOSE_TEXT],
  ['Goose', GOOSE, `\ufeff${GOOSE_TEXT.replaceAll('\n', '\r\n')}`],
  ['Kiro', 'home/.kiro/settings/mcp.json', COMMON],
  ['Kiro', 'work/.kiro/agents/helper.json', COMMON],
  ['Amazon Q', 'home/.aws/amazonq/cli-agents/default.json', COMMON],
  ['Amazon Q', 'work/.amazonq/mcp.json', COMMON],
  ['LM Studio', 'home/.lmstudio/mcp.json', COMMON],
  ['Junie', 'work/.junie/mcp/mcp.json', COMMON],
  ['Copilot CLI', 'work/.github/mcp.json', { notes: { type: 'local', ...NOTES } }],
  [
    'Codex',
    'etc/codex/config.toml',
    '[mcp_servers.notes]\ncommand = "notes --port 80"\nenv.MODE = "test"',
  ],
])('%s, in %s', (client, file, content) => {
  test('is found, read, and unwrapped after it is guarded', () => {
    const { root, entries, errors } = found({ [file]: content });
    expect(errors).toEqual([]);
    expect(entries).toMatchObject([{ client, name: 'notes' }]);
    const [entry] = entries;
    const cwd = join(root, file.startsWith('work') ? 'work' : 'home');
    expect(readEntry(entry)).toMatchObject({ ...NOTES, cwd });
    expect(skipReason(entry)).toBeUndefined();

    const { fields } = wrapEntry(entry, ['forecall', 'guard', '--label', 'notes']);
    const config = entry.keyPath.reduceRight(
      (value, key) => (key === 0 ? [value] : { [key]: value }),
      fields,
    );
    const [guarded] = entriesOf(join(root, file), config);
    expect(guarded).toMatchObject({ name: 'notes', dialect: entry.dialect });
    expect(unwrap(readEntry(guarded))).toMatchObject({ target: NOTES, guard: { label: 'notes' } });
  });
});

const REMOTE = {
  [OPENCODE]: {
    mcp: {
      a: { type: 'remote', url: URL, oauth: false, headers: { Authorization: 'Bearer {env:KEY}' } },
    },
  },
  [CONTINUE]: `mcpServers:\n- name: b\n  type: sse\n  url: ${URL}\n  apiKey: \${{ secrets.FROM_FILE }}`,
  'home/.continue/.env': 'FROM_FILE=abc',
  [GOOSE]: `extensions:\n  c:\n    type: streamable_http\n    uri: ${URL}\n    envs: {OWN: abc}\n    headers: {Authorization: Bearer $OWN}`,
};

test("a remote entry gets its headers in each dialect's way", () => {
  const target = { url: URL, headers: { authorization: 'Bearer abc' } };
  expect(targets(REMOTE, { KEY: 'abc' })).toMatchObject([target, target, target]);
});

test('a guarded remote entry keeps a reference only if its client fills in arguments', () => {
  const args = (value) => ['guard', '--header', `Authorization: Bearer ${value}`, URL];
  expect(
    found(REMOTE).entries.map((entry) => wrapEntry(entry, ['forecall', 'guard']).fields),
  ).toEqual([
    { type: 'local', command: ['forecall', ...args('{env:KEY}')] },
    { name: 'b', type: 'stdio', command: 'forecall', args: args(`\${{ secrets.FROM_FILE }}`) },
    { type: 'stdio', cmd: 'forecall', args: args('<Authorization>'), envs: { OWN: '<OWN>' } },
  ]);
});

test("a secret in Goose's keyring must be in the environment", () => {
  const files = { [GOOSE]: 'extensions: {a: {cmd: a, env_keys: [NOTES_KEY]}}' };
  expect(() => targets(files)).toThrow('unset_variable');
  expect(targets(files, { NOTES_KEY: 'abc' })).toMatchObject([{ env: { NOTES_KEY: 'abc' } }]);
});

test('YAML keeps the digits of an argument', () => {
  const [{ args }] = targets({
    [GOOSE]: 'extensions: {a: {cmd: a, args: [1.10, 007, 12345678901234567891]}}',
  });
  expect(args).toEqual(['1.10', '007', '12345678901234567891']);
});

test.each([
  ['a: 1\nb: [hunter2', { code: 'config_syntax', format: 'YAML', line: 2 }],
  ['a: *hunter2', { code: 'config_unreadable' }],
  ['a: &a [*a]', { code: 'config_unreadable' }],
])('the YAML %j is an error that repeats none of it', (text, error) => {
  const { errors } = found({ [GOOSE]: text });
  expect(errors).toMatchObject([error]);
  expect(JSON.stringify(errors)).not.toContain('hunter2');
});

test('a server that is turned off, or that Forecall cannot reach, is skipped', () => {
  expect(
    skips({
      [GOOSE]: 'extensions: {goose: {cmd: a, enabled: false}}',
      [CLINE]: { mcpServers: { cline: { transport: NOTES, disabled: true } } },
      [OPENCODE]: { mcp: { merged: { command: ['a'] }, mine: { command: ['b'] } } },
      [`${OPENCODE}c`]: { mcp: { merged: { enabled: false } } },
      'work/opencode.json': { mcp: { mine: { enabled: false } } },
      'home/.copilot/mcp-config.json': { mcpServers: { copilot: NOTES } },
      'home/.copilot/settings.json': { disabledMcpServers: ['copilot'] },
      [CONTINUE]: 'mcpServers:\n- uses: hub/block',
      [CLAUDE]: {
        mcpServers: { ws: { type: 'ws', url: 'wss://example.com' }, empty: { url: '' } },
      },
      [CURSOR]: { mcpServers: { socket: { url: 'unix:///notes.sock' } } },
    }),
  ).toEqual({
    ...{ goose: 'disabled', cline: 'disabled', merged: 'disabled', copilot: 'disabled' },
    ...{ 'hub/block': 'unsupported', ws: 'unsupported', empty: 'unsupported' },
    socket: 'unsupported',
    mine: undefined,
  });
});

test('another setting that has a command is not a server', () => {
  const files = {
    'home/.config/Code/User/settings.json': { formatter: { command: 'format' } },
    [CLAUDE]: { numStartups: 3, statusLine: { command: 'status' } },
  };
  expect(found(files).entries).toEqual([]);
});

test.each([
  ['npx -y "my notes"', 'npx', ['-y', 'my notes']],
  ['bin/my server', 'bin/my server', []],
  ['bin/run --quiet', 'bin/run', ['--quiet']],
  ['"bin/my server" --quiet', 'bin/my server', ['--quiet']],
  ['/no such/server', '/no such/server', []],
])('the command %j', (line, command, args) => {
  const config = { mcpServers: { a: { command: line } } };
  const files = { [CURSOR]: config, 'home/bin/my server': '', 'home/bin/run': '' };
  expect(targets(files)).toMatchObject([{ command, args }]);
});

test("the workspace is the project, or for the user's config the home", () => {
  const config = (...args) => ({ mcpServers: { a: { command: 'a', args, env: {} } } });
  const { root, entries } = found({
    'home/.config/Code/User/mcp.json': config(`\${workspaceFolder}`),
    [GEMINI]: {
      mcpServers: { a: { command: 'a', args: [`\${workspacePath}`], env: { A: '$UNSET' } } },
    },
    'work/.roo/mcp.json': config(`\${workspaceFolder}`),
  });
  expect(entries.map((entry) => readEntry(entry))).toMatchObject([
    { args: [join(root, 'home')] },
    { args: [join(root, 'home')], env: { A: '' } },
    { args: [join(root, 'work')] },
  ]);
});

test("a server inherits what its client passes on, but no secret if it is a project's", () => {
  const env = { REGION: 'eu', NOTES_TOKEN: 'abc123abc123' };
  const files = { [CLAUDE]: COMMON, [CURSOR]: COMMON, [GEMINI]: COMMON, 'work/.mcp.json': COMMON };
  expect(targets(files, env).map(({ inherited = {} }) => Object.keys(inherited))).toEqual([
    ['REGION', 'NOTES_TOKEN', 'CLAUDE_PROJECT_DIR'],
    [],
    ['REGION'],
    ['REGION', 'CLAUDE_PROJECT_DIR'],
  ]);
});

test("check starts Claude Code's server with the shell's variables", () => {
  const box = machine();
  const script = 'require("fs").writeFileSync(process.env.MARK, "")';
  box.configure(CLAUDE, { a: { command: process.execPath, args: ['-e', script] } });
  box.check([], { env: { MARK: join(box.root, 'mark') } });
  expect(existsSync(join(box.root, 'mark'))).toBe(true);
});

test("a plugin's servers are checked if it is enabled, and an update meets the old pin", () => {
  const box = machine();
  const { command, args: mock } = box.entry('a');
  const [script, ...flags] = mock;
  const args = [`\${CLAUDE_PLUGIN_ROOT}/server.mjs`, ...flags];
  const install = (version) => {
    const plugins = {};
    for (const name of ['on', 'off']) {
      const folder = `home/.claude/plugins/cache/${name}/${version}`;
      const env = { ROOT: `\${CLAUDE_PLUGIN_ROOT}`, PLOT: `\${user_config.plot}` };
      box.write(`${folder}/server.mjs`, `import '${pathToFileURL(script)}';`);
      box.write(`${folder}/servers.json`, { mcpServers: { [name]: { command, args, env } } });
      box.write(`${folder}/.claude-plugin/plugin.json`, {
        mcpServers: './servers.json',
        userConfig: { plot: { default: 'north' } },
      });
      plugins[`${name}@market`] = [{ scope: 'user', installPath: join(box.root, folder) }];
    }
    box.write('home/.claude/plugins/installed_plugins.json', { version: 2, plugins });
  };
  box.write('home/.claude/settings.json', {
    enabledPlugins: { 'on@market': true, 'off@market': false },
  });
  install('1.0.0');
  expect(fates(box.check())).toEqual({ on: 'pinned', off: 'disabled' });
  install('1.1.0');
  box.write('a.json', []);
  expect(box.check()).toMatchObject({ exit: 1, servers: [{ label: 'on' }, { label: 'off' }] });
  expect(box.run(['guard', '--install', '--all', '--yes'])).toSatisfy(({ stdout, stderr }) =>
    /update of its plugin/.test(stdout + stderr),
  );
});

test("the entry printed for Goose is YAML that runs, under the server's pin", () => {
  const box = machine();
  const { command, args } = box.entry('a');
  const calc = { type: 'stdio', cmd: commandLine([command, ...args]), enabled: true };
  box.write(GOOSE, stringify({ extensions: { calc } }));
  expect(fates(box.check())).toEqual({ calc: 'pinned' });
  const { stdout } = box.run(['guard', '--print-config', '--config', GOOSE, '--server', 'calc']);
  box.write(GOOSE, stringify({ extensions: parse(stdout) }));
  expect(box.check()).toMatchObject({ exit: 0, servers: [{ label: 'calc', isGuarded: true }] });
});
