import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readClientConfigs } from '../../src/discovery/entries.js';
import { project } from '../support/project.js';
import { CLAUDE, CURSOR, fates, GEMINI, machine } from './support.js';

const servers = (...names) => ({
  mcpServers: Object.fromEntries(names.map((name) => [name, { command: 'run', args: [name] }])),
});

/** The entries that are off, seen from a folder of the repository `work`. */
function off(filesIn) {
  const { root, write } = project({ 'work/.git/HEAD': '', 'work/src/a': '' });
  for (const file of Object.entries(filesIn(root))) write(...file);
  const [home, cwd] = [join(root, 'home'), join(root, 'work/src')];
  const { entries, errors } = readClientConfigs({ platform: 'linux', root, home, cwd, env: {} });
  expect(errors).toEqual([]);
  return Object.fromEntries(entries.filter(({ off }) => off).map(({ name, off }) => [name, off]));
}

describe('Claude Code', () => {
  const USER = 'home/.claude/settings.json';
  const MANAGED = 'etc/claude-code/managed-settings.json';

  test('a toggle counts in its own project', () => {
    const found = off((root) => ({
      [CLAUDE]: {
        ...servers('user', 'elsewhere'),
        projects: {
          [join(root, 'work')]: { disabledMcpServers: ['user', 'shared', 'on'] },
          [root]: { ...servers('local', 'on'), disabledMcpServers: ['local', 'elsewhere'] },
        },
      },
      'work/.mcp.json': servers('shared', 'other'),
    }));
    expect(found).toEqual({ user: 'disabled', local: 'disabled', shared: 'disabled' });
  });

  test.each([
    USER,
    MANAGED,
    'etc/claude-code/managed-settings.d/10-mcp.json',
    'work/.claude/settings.json',
    'work/.claude/settings.local.json',
  ])("%s rejects a project's server", (file) => {
    const found = off(() => ({
      [CLAUDE]: servers('user'),
      'work/.mcp.json': servers('a', 'b'),
      [file]: { disabledMcpjsonServers: ['a', 'user'], enableAllProjectMcpServers: true },
    }));
    expect(found).toEqual({ a: 'rejected' });
  });

  const [NAME_A, RUN_B] = [{ serverName: 'a' }, { serverCommand: ['run', 'b'] }];
  test.each([
    [{ deniedMcpServers: [NAME_A, RUN_B] }, ['a', 'b']],
    [{ deniedMcpServers: [{ serverCommand: ['run'] }] }, []],
    [{ deniedMcpServers: [{ serverCommand: [`\${NOT_SET:-run}`, 'a'] }] }, ['a']],
    [{ deniedMcpServers: [{ serverUrl: '*://*.Example.com' }] }, ['web']],
    [{ deniedMcpServers: [{ serverUrl: 'https://*/MCP' }] }, []],
    [{ allowedMcpServers: [] }, ['a', 'b', 'web']],
    [{ allowedMcpServers: [NAME_A] }, ['b', 'web']],
    [{ allowedMcpServers: [NAME_A, RUN_B, { serverName: 'web' }] }, ['a']],
    [{ allowedMcpServers: [NAME_A, { serverUrl: 'https://*.example.com/m*' }] }, ['b']],
    [{ allowedMcpServers: [NAME_A], deniedMcpServers: [NAME_A] }, ['a', 'b', 'web']],
  ])('%j blocks %j', (settings, blocked) => {
    const web = { url: 'https://mcp.example.com./mcp' };
    const found = off(() => ({
      [CLAUDE]: { mcpServers: { ...servers('a', 'b').mcpServers, web } },
      [USER]: settings,
    }));
    expect(found).toEqual(Object.fromEntries(blocked.map((name) => [name, 'blocked'])));
  });

  test.each([
    [false, {}],
    [true, { b: 'blocked' }],
  ])('allowManagedMcpServersOnly: %s', (allowManagedMcpServersOnly, expected) => {
    const found = off(() => ({
      [CLAUDE]: servers('a', 'b'),
      [MANAGED]: { allowManagedMcpServersOnly, allowedMcpServers: [NAME_A] },
      [USER]: { allowedMcpServers: [{ serverName: 'b' }] },
    }));
    expect(found).toEqual(expected);
  });

  test("an administrator's servers exclude all others", () => {
    const found = off(() => ({
      [CLAUDE]: servers('user'),
      'etc/claude-code/managed-mcp.json': servers('managed'),
      [USER]: { allowedMcpServers: [{ serverName: 'user' }] },
    }));
    expect(found).toEqual({ user: 'blocked' });
  });
});

describe('Gemini CLI', () => {
  test.each([
    { mcp: { excluded: ['A', 'p'] } },
    { mcp: { allowed: ['b'] } },
    { mcp: { allowed: [], excluded: ['a', 'p'] } },
    { mcp: { allowed: ['a', 'b'], excluded: ['a'] } },
    { excludeMCPServers: ['a', 'p'] },
    { allowMCPServers: ['b'] },
  ])("%j in the user's or the system's settings", (settings) => {
    for (const file of [GEMINI, 'etc/gemini-cli/settings.json']) {
      const found = off(() => ({
        [file]: settings,
        [GEMINI]: { ...servers('a', 'b'), ...(file === GEMINI && settings) },
        'work/.gemini/settings.json': servers('p'),
      }));
      expect(found).toEqual({ a: 'blocked', p: 'blocked' });
    }
  });

  test.each([
    [['!HOME/*'], { a: 'disabled' }],
    [['!ROOT/work/*'], { a: 'disabled' }],
    [['!ROOT/work/'], {}],
    [['!HOME/*', 'ROOT/work/*'], {}],
  ])('an extension with the rules %j', (rules, expected) => {
    const found = off((root) => ({
      'home/.gemini/extensions/folder/gemini-extension.json': { name: 'notes', ...servers('a') },
      'home/.gemini/extensions/extension-enablement.json': {
        notes: {
          overrides: rules.map((it) => it.replace('HOME', 'ROOT/home').replace('ROOT', root)),
        },
      },
    }));
    expect(found).toEqual(expected);
  });

  test.each([
    ['DO_NOT_TRUST', 'TRUST_FOLDER', {}],
    ['TRUST_FOLDER', 'DO_NOT_TRUST', { p: 'rejected' }],
  ])('under a folder with %s, one with %s', (outer, inner, expected) => {
    const found = off((root) => ({
      [GEMINI]: servers('user'),
      'work/.gemini/settings.json': servers('p'),
      'home/.gemini/trustedFolders.json': { [root]: outer, [join(root, 'work')]: inner },
    }));
    expect(found).toEqual(expected);
  });
});

test("a repository can turn off its own servers, but cannot hide the user's from a check", () => {
  const found = off(() => ({
    [CLAUDE]: servers('claude'),
    [GEMINI]: servers('gemini'),
    'work/.mcp.json': servers('a'),
    'work/.claude/settings.local.json': { allowedMcpServers: [] },
    'work/.gemini/settings.json': { ...servers('b'), mcp: { excluded: ['gemini', 'b'] } },
  }));
  expect(found).toEqual({ a: 'blocked', b: 'blocked' });
});

test('no command starts them, and each says why', () => {
  const box = machine();
  const entry = box.entry('a');
  box.write(CLAUDE, {
    mcpServers: { toggled: entry },
    projects: { [box.root]: { disabledMcpServers: ['toggled'], disabledMcpjsonServers: ['no'] } },
  });
  box.configure('.mcp.json', { no: entry });
  box.write(GEMINI, { mcpServers: { Off: entry, listed: entry }, mcp: { excluded: ['listed'] } });
  box.write('home/.gemini/mcp-server-enablement.json', { off: { enabled: false } });
  box.write('.vscode/mcp.json', { servers: { boxed: { ...entry, sandboxEnabled: true } } });

  const reasons = {
    toggled: 'disabled',
    no: 'rejected',
    Off: 'disabled',
    listed: 'blocked',
    boxed: 'sandboxed',
  };
  expect(fates(box.check(['--trust-project']))).toEqual(reasons);
  expect(fates(box.json(['baseline', '--all', '--trust-project']))).toEqual(reasons);
  expect(fates(box.json(['check', '--config=.mcp.json']))).toEqual({ no: 'rejected' });
  expect(box.run(['servers']).stdout).toContain('boxed  needs its sandbox');
  expect(box.launches()).toBe(0);
});

test('a server whose settings cannot be read is an error, and is not started', () => {
  const box = machine();
  box.configure(CLAUDE, { unknown: box.entry('a') });
  box.write('home/.claude/settings.json', '{"deniedMcpServers": [');
  box.configure(CURSOR, { other: box.entry('b') });
  const report = box.check();
  expect([report.exit, fates(report)]).toEqual([2, { unknown: 'config_syntax', other: 'pinned' }]);
  expect(report.servers[0].error.message).toContain('settings.json');
});
