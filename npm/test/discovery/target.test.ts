import { mkdirSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { join as quoted } from 'shlex';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { resolveTarget } from '../../src/discovery/target.js';
import { EXAMPLE, forecall, tempFile } from '../support/forecall.js';
import { mockCommand, unwrapped } from '../support/servers.js';

const configOf = (entry) => tempFile(JSON.stringify({ mcpServers: { a: entry } }), 'mcp.json');
/** A config's `${name}`. */
const variable = (name) => `\${${name}}`;

afterEach(() => vi.unstubAllEnvs());

test('--stdio and --config start the server that -- does', () => {
  const [command, ...args] = mockCommand();
  for (const flags of [
    [`--stdio=${quoted([command, ...args])}`],
    ['--config', configOf({ command, args }), '--server', 'a'],
  ]) {
    expect(JSON.parse(forecall(['dump', ...flags]).stdout).source.command).toEqual(mockCommand());
  }
});

test('--stdio is quoted as in a shell, and nothing in it is expanded', () => {
  const { target } = resolveTarget({ stdio: `run 'a b' "c \\"d\\"" e\\ f '' $HOME;x *` });
  expect(target.args).toEqual(['a b', 'c "d"', 'e f', '', '$HOME;x', '*']);
});

test('--cwd is where the server starts, and flags after -- are its own', () => {
  const folder = dirname(tempFile('[{"name": "here"}]'));
  const server = mockCommand(['--era', 'legacy'], 'tools.json');
  const { stdout } = forecall(['dump', '--cwd', folder, '--', ...server]);
  expect(JSON.parse(stdout).tools).toEqual([{ name: 'here' }]);
});

test.for([
  [['dump'], /missing required argument/],
  [['dump', '--'], /Name a server/],
  [['dump', EXAMPLE], /Name a server/],
  [['dump', 'node', 'server.js'], /go after --/],
  [['lint', EXAMPLE, '--', 'no-such-server'], /only one target/],
  [['lint', EXAMPLE, '--env', 'A=b'], /--env applies only to/],
  [['dump', '--header', 'A: b', '--', 'no-such-server'], /--header applies only to a URL/],
  [['dump', '--timeout', '601', '--', 'no-such-server'], /at most 600/],
  [['dump', '--server', 'a', '--', 'no-such-server'], /Add --config/],
  [['dump', '--config', 'no-such.json'], /Cannot read no-such.json/],
])('%j is refused', ([args, message]) => {
  const { status, stderr } = forecall(args);
  expect(status).toBe(2);
  expect(unwrapped(stderr)).toMatch(message);
});

describe('a config', () => {
  test("VS Code's, with comments, variables and an envFile", () => {
    vi.stubEnv('REGION', 'eu');
    const dotEnv = tempFile('FROM_FILE=1\nMODE=old\n', '.env');
    const workspace = dirname(dotEnv);
    const config = join(workspace, '.vscode', 'mcp.json');
    const entry = {
      command: 'node',
      args: [`${variable('workspaceFolder')}/server.js`, 8080],
      env: { AT: variable('env:REGION'), MODE: variable('UNSET:-new'), KEY: variable('input:k') },
      envFile: '.env',
      cwd: 'sub',
    };
    mkdirSync(dirname(config));
    renameSync(tempFile(`// Ours\n{"servers": {"a": ${JSON.stringify(entry)},}}`), config);
    expect(resolveTarget({ config, server: 'a', env: ['KEY=typed'] }).target).toMatchObject({
      args: [`${workspace}/server.js`, '8080'],
      env: { FROM_FILE: '1', AT: 'eu', MODE: 'new', KEY: 'typed' },
      cwd: join(workspace, 'sub'),
    });
  });

  test('with a URL and headers, which --header overrides', () => {
    vi.stubEnv('MY_TOKEN', 'abcd');
    const headers = { Authorization: `Bearer ${variable('MY_TOKEN')}`, 'X-Team': 'a' };
    const config = configOf({ type: 'sse', url: 'https://example.com/sse', headers });
    expect(resolveTarget({ config, server: 'a', header: ['x-team: b'] }).target).toEqual({
      kind: 'url',
      name: 'a',
      url: 'https://example.com/sse',
      sse: true,
      headers: { authorization: 'Bearer abcd', 'x-team': 'b' },
      secrets: ['abcd'],
    });
  });

  test.for(['utf8', 'utf16le'])('saved as %s with a BOM and CRLF', (encoding) => {
    const text = '\ufeff{\r\n"mcpServers": {"図書": {"command": "run"}}}\r\n';
    const config = tempFile(Buffer.from(text, encoding));
    expect(resolveTarget({ config, server: '図書' }).target.command).toBe('run');
  });

  test('an unknown name lists the known ones', () => {
    const config = tempFile('{"mcpServers": {"files": {}, "git\\u001b": {}}}');
    const { stderr } = forecall(['dump', '--config', config, '--server', 'constructor']);
    expect(unwrapped(stderr)).toMatch(/named "constructor".* has: files, git\\u\{1b\}\.$/);
  });

  test.for([
    [{}, { code: 'invalid_entry' }],
    [{ command: 'run', args: 'a b' }, { field: 'args' }],
    [{ command: 'run', env: { A: [] } }, { field: 'env.A' }],
    [{ command: variable('env:NOT_SET') }, { code: 'unset_variable', variable: 'env:NOT_SET' }],
    [{ url: 'example.com' }, { code: 'invalid_url' }],
  ])('the entry %j is refused', ([entry, error]) => {
    expect(resolveTarget({ config: configOf(entry), server: 'a' }).error).toMatchObject(error);
  });

  test('a syntax error gives its place, and none of the text', () => {
    const config = tempFile('{\n  "key": secret\n}');
    const { error } = resolveTarget({ config, server: 'a' });
    expect(error).toEqual({
      code: 'config_syntax',
      file: config,
      format: 'JSON',
      line: 2,
      column: 10,
    });
  });
});
