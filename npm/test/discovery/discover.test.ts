import { mkdirSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readEntry } from '../../src/discovery/config/entry.js';
import { readClientConfigs } from '../../src/discovery/entries.js';
import { project } from '../support/project.js';

const ENTRY = { notes: { command: 'notes-server' } };
const CONFIGS = {
  'VS Code': { servers: ENTRY },
  Codex: '[mcp_servers.notes]\ncommand = "notes-server"\n',
  Zed: '// Mine\n{"context_servers": {"notes": {"command": {"path": "notes-server"}},},}',
};
const configOf = (client) => CONFIGS[client] ?? { mcpServers: ENTRY };

function found(files, { platform = 'linux', cwd = 'work', env = {}, prepare } = {}) {
  const { root } = project({ 'work/.git/HEAD': '', ...files });
  prepare?.(root);
  const absolute = Object.entries(env).map(([name, path]) => [name, join(root, path)]);
  const host = {
    platform,
    root,
    home: join(root, 'home'),
    cwd: join(root, cwd),
    env: Object.fromEntries(absolute),
  };
  return { root, ...readClientConfigs(host) };
}

const EVERYWHERE = [
  ['Claude Code', 'home/.claude.json'],
  ['Cursor', 'home/.cursor/mcp.json'],
  ['Copilot CLI', 'home/.copilot/mcp-config.json'],
  ['Windsurf', 'home/.codeium/windsurf/mcp_config.json'],
  ['Gemini CLI', 'home/.gemini/settings.json'],
  ['Gemini CLI', 'home/.gemini/extensions/notes/gemini-extension.json'],
  ['Codex', 'home/.codex/config.toml'],
];
const LAYOUTS = {
  darwin: [
    ['Claude Desktop', 'home/Library/Application Support/Claude/claude_desktop_config.json'],
    ['Claude Code', 'Library/Application Support/ClaudeCode/managed-mcp.json'],
    ['VS Code', 'home/Library/Application Support/Code/User/mcp.json'],
    ['Windsurf', 'home/.config/devin/mcp_config.json'],
    ['Gemini CLI', 'Library/Application Support/GeminiCli/settings.json'],
    ['Zed', 'home/.config/zed/settings.json'],
  ],
  win32: [
    ['Claude Desktop', 'home/AppData/Roaming/Claude/claude_desktop_config.json'],
    [
      'Claude Desktop',
      'home/AppData/Local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude/claude_desktop_config.json',
    ],
    ['Claude Code', 'Program Files/ClaudeCode/managed-mcp.json'],
    ['VS Code', 'home/AppData/Roaming/Code/User/mcp.json'],
    ['Windsurf', 'home/AppData/Roaming/devin/mcp_config.json'],
    ['Gemini CLI', 'ProgramData/gemini-cli/settings.json'],
    ['Zed', 'home/AppData/Roaming/Zed/settings.json'],
  ],
  linux: [
    ['Claude Desktop', 'home/.config/Claude/claude_desktop_config.json'],
    ['Claude Code', 'etc/claude-code/managed-mcp.json'],
    ['VS Code', 'home/.config/Code/User/mcp.json'],
    ['VS Code', 'home/.config/Code/User/profiles/1a2b/mcp.json'],
    ['VS Code', 'home/.config/Code - Insiders/User/mcp.json'],
    ['Windsurf', 'home/.config/devin/mcp_config.json'],
    ['Gemini CLI', 'etc/gemini-cli/settings.json'],
    ['Gemini CLI', 'etc/gemini-cli/system-defaults.json'],
    ['Zed', 'home/.config/zed/settings.json'],
  ],
};

function expectFound(places, options) {
  const { root, entries, errors } = found(
    Object.fromEntries(places.map(([client, file]) => [file, configOf(client)])),
    options,
  );
  expect(errors).toEqual([]);
  expect(entries.map(({ client, file }) => [client, relative(root, file)]).sort()).toEqual(
    places.toSorted(),
  );
  for (const entry of entries) expect(readEntry(entry).command).toBe('notes-server');
  return { root, entries };
}

test.each(Object.keys(LAYOUTS))(
  "finds every client's config on %s, and starts its servers at home",
  (platform) => {
    const { root, entries } = expectFound([...EVERYWHERE, ...LAYOUTS[platform]], { platform });
    for (const entry of entries)
      expect(entry).toMatchObject({ scope: 'user', startIn: join(root, 'home') });
  },
);

test('follows the variables that move a config', () => {
  const env = {
    XDG_CONFIG_HOME: 'x',
    CODEX_HOME: 'c',
    CLAUDE_CONFIG_DIR: 'd',
    GEMINI_CLI_SYSTEM_SETTINGS_PATH: 'g.json',
  };
  expectFound(
    [
      ['Zed', 'x/zed/settings.json'],
      ['Codex', 'c/config.toml'],
      ['Claude Code', 'd/.claude.json'],
      ['Gemini CLI', 'g.json'],
    ],
    { env },
  );
  expectFound(
    [
      ['Gemini CLI', 'g/.gemini/settings.json'],
      ['Cline', 'l/data/settings/cline_mcp_settings.json'],
      ['Continue', 'n/mcpServers/notes.json'],
      ['opencode', 'o.json'],
    ],
    {
      env: {
        GEMINI_CLI_HOME: 'g',
        CLINE_DIR: 'l',
        CONTINUE_GLOBAL_DIR: 'n',
        OPENCODE_CONFIG: 'o.json',
      },
    },
  );
  expectFound([['Zed', 'r/Zed/settings.json']], { platform: 'win32', env: { APPDATA: 'r' } });
});

test("finds a project's configs from any folder of its repository, and none above it", () => {
  const places = [
    ['Claude Code', 'work/.mcp.json'],
    ['Cursor', 'work/.cursor/mcp.json'],
    ['VS Code', 'work/.vscode/mcp.json'],
    ['Windsurf', 'work/.devin/mcp_config.local.json'],
    ['Gemini CLI', 'work/.gemini/settings.json'],
    ['Codex', 'work/.codex/config.toml'],
    ['Zed', 'work/.zed/settings.json'],
  ];
  const { root, entries } = expectFound(places, { cwd: 'work/src/deep' });
  for (const entry of entries)
    expect(entry).toMatchObject({ scope: 'project', startIn: join(root, 'work') });
  expect(found({ '.mcp.json': { mcpServers: ENTRY } }).entries).toEqual([]);
});

test("at home, the user's config is not also a project's", () => {
  const { entries } = found({ 'home/.cursor/mcp.json': { mcpServers: ENTRY } }, { cwd: 'home' });
  expect(entries).toMatchObject([{ scope: 'user' }]);
});

test("Claude Code's entries for a project are the user's, and start in that project", () => {
  const { entries } = found({
    'home/.claude.json': { projects: { '/srv/app': { mcpServers: ENTRY } } },
  });
  expect(entries).toMatchObject([{ scope: 'user', project: '/srv/app', startIn: '/srv/app' }]);
});

test('a config that cannot be read is an error with a place, and hides no other', () => {
  const files = {
    'home/.claude.json': '{"mcpServers": {"a": hunter2',
    'home/.codex/config.toml': '[mcp_servers.a]\ntoken = hunter2',
    'home/.cursor/mcp.json': { mcpServers: ENTRY },
  };
  const { entries, errors } = found(files, {
    prepare: (root) => mkdirSync(join(root, 'work/.mcp.json')),
  });
  expect(entries).toHaveLength(1);
  expect(errors).toMatchObject([
    { code: 'config_syntax', line: 1 },
    { code: 'config_syntax', line: 2 },
    { reason: 'it is not a regular file' },
  ]);
  expect(JSON.stringify(errors)).not.toContain('hunter2');
});

test("only Windsurf's configs can read a file into a value", () => {
  const notes = { url: 'https://example.com', headers: { A: `\${file:key.txt}` } };
  const { entries } = found({ 'work/.mcp.json': { mcpServers: { notes } }, 'work/key.txt': 'k' });
  expect(() => readEntry(entries[0])).toThrow('unset_variable');
});

test('a config that is a broken link is an error', () => {
  const { errors } = found(
    {},
    { prepare: (root) => symlinkSync('gone', join(root, 'work/.mcp.json')) },
  );
  expect(errors).toMatchObject([{ code: 'config_unreadable', reason: 'ENOENT' }]);
});

test("each client's way to give a server a value is followed", () => {
  vi.stubEnv('NOTES_TOKEN', 'abc');
  onTestFinished(vi.unstubAllEnvs);
  const reference = (name) => `\${${name}}`;
  const stdio = (fields) => ({ mcpServers: { notes: { command: 'x', ...fields } } });
  const { entries } = found({
    'home/.config/Claude/claude_desktop_config.json': stdio({ args: [reference('NOTES_TOKEN')] }),
    'home/.cursor/mcp.json': stdio({
      args: [reference('OWN'), '$NOTES_TOKEN'],
      env: { OWN: reference('env:NOTES_TOKEN') },
    }),
    'home/.codeium/windsurf/mcp_config.json': stdio({ env: { KEY: reference('file:key.txt') } }),
    'home/.codeium/windsurf/key.txt': 'from a file\n',
    'home/.gemini/settings.json': stdio({ env: { KEY: '$NOTES_TOKEN' } }),
    'home/.codex/config.toml': `
      [mcp_servers.local]
      command = "x"
      env_vars = ["UNSET_HERE", { name = "NOTES_TOKEN", source = "local" }]
      env = { RAW = "${reference('HOME')}", PORT = 80 }
      [mcp_servers.remote]
      url = "https://example.com/mcp"
      bearer_token_env_var = "NOTES_TOKEN"
      http_headers = { X-Region = "eu" }
      env_http_headers = { X-Key = "NOTES_TOKEN" }`,
  });
  expect(entries.map((entry) => readEntry(entry))).toMatchObject([
    { args: [reference('NOTES_TOKEN')] },
    { args: [reference('OWN'), '$NOTES_TOKEN'], env: { OWN: 'abc' } },
    { env: { KEY: 'from a file' }, secrets: ['from a file'] },
    { env: { KEY: 'abc' } },
    { env: { NOTES_TOKEN: 'abc', RAW: reference('HOME'), PORT: '80' } },
    { headers: { authorization: 'Bearer abc', 'x-region': 'eu', 'x-key': 'abc' } },
  ]);
});
