import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { split } from 'shlex';
import { expect, onTestFinished, test } from 'vitest';
import { ADD, POISON, tool } from '../baseline/support.js';
import { BIN, ROOT } from '../support/forecall.js';
import { eventually, expectGone, mockUrl, unwrapped } from '../support/servers.js';
import { CLAUDE, CURSOR, DATA, fates, GEMINI, machine } from './support.js';

const real = (name, ...args) => ({
  command: process.execPath,
  args: [join(ROOT, `node_modules/@modelcontextprotocol/server-${name}/dist/index.js`), ...args],
});

test("real servers are pinned in the user's store, and then pass", () => {
  const box = machine();
  box.configure(CURSOR, { everything: real('everything') });
  const { command, args } = real('filesystem', box.root);
  box.write(
    'home/.codex/config.toml',
    `[mcp_servers.files]\ncommand = '${command}'\nargs = ${JSON.stringify(args)}`,
  );

  expect(fates(box.json(['servers']))).toEqual({ everything: 'unpinned', files: 'unpinned' });
  expect(fates(box.json(['baseline', '--all']))).toEqual({ everything: 'pinned', files: 'pinned' });
  const report = box.check();
  expect(report).toMatchObject({ exit: 0, verdict: 'passed', crossFindings: [] });
  expect(fates(report)).toEqual({ everything: 'unchanged', files: 'unchanged' });
  expect(report.tokens).toBe(report.servers[0].tokens + report.servers[1].tokens);
  expect(fates(box.json(['servers']))).toEqual({ everything: 'pinned', files: 'pinned' });
  expect(readdirSync(join(box.root, DATA, 'baselines'))).toHaveLength(2);
  expect(existsSync(join(box.root, '.forecall'))).toBe(false);
});

test('a change fails, and the command that is printed approves it', () => {
  const box = machine();
  box.configure(CURSOR, { calc: box.entry('a'), echo: box.entry('b') });
  box.check();
  box.write('a.json', [tool('add', 'Adds three numbers.')]);
  const report = box.check();
  expect([report.exit, fates(report)]).toEqual([1, { calc: 'changed', echo: 'unchanged' }]);
  expect(fates(box.json(['servers'])).calc).toBe('pending');
  expect(box.run([...split(report.servers[0].approveCommand).slice(1), '--yes']).status).toBe(0);
  expect(box.check().exit).toBe(0);
});

test('a failing server stops no other, and is never clean', async () => {
  const box = machine();
  box.write('c.json', [tool('note', POISON)]);
  box.configure(CURSOR, {
    crashes: box.entry('a', ['--fault=crash']),
    absent: { command: 'no-such-program-here' },
    asks: { command: 'x', env: { KEY: `\${input:key}` } },
    empty: {},
    poisoned: box.entry('c'),
    off: { ...box.entry('a'), disabled: true },
    remote: { url: await mockUrl([], join(box.root, 'a.json')) },
    echo: box.entry('b'),
  });
  const report = box.check();
  expect(fates(report)).toEqual({
    crashes: 'server_exited',
    absent: 'command_not_found',
    asks: 'unset_variable',
    empty: 'invalid_entry',
    poisoned: 'refused',
    off: 'disabled',
    remote: 'pinned',
    echo: 'pinned',
  });
  expect(report).toMatchObject({
    exit: 2,
    counts: { passed: 2, failed: 1, unchecked: 4, skipped: 1 },
  });
  expect(box.check(['--fail-on=none']).exit).toBe(2);
  await expectGone(box.started.pids());
});

test('four servers run at a time, and Ctrl-C stops them and starts no more', async () => {
  const box = machine();
  const hanging = (name) => [name, { ...box.entry('a', ['--fault=hang']), env: { NAME: name } }];
  box.configure(CURSOR, Object.fromEntries([...'abcdef'].map(hanging)));
  const options = { cwd: box.root, env: { ...process.env, ...box.env }, stdio: 'ignore' };
  const child = spawn(process.execPath, [BIN, 'check', '--all'], options);
  onTestFinished(() => child.kill());
  await eventually(() => expect(box.launches()).toBe(4));
  child.kill('SIGINT');
  expect(await once(child, 'close')).toEqual([null, 'SIGINT']);
  await expectGone(box.started.pids());
  expect(box.launches()).toBe(4);
});

test('an unreadable config, no baseline and no server at all are no pass', () => {
  const box = machine();
  expect(box.check().exit).toBe(2);
  expect(box.run(['servers']).status).toBe(0);
  box.configure(CURSOR, { calc: box.entry('a') });
  expect(box.check(['--no-auto-baseline'])).toMatchObject({
    exit: 2,
    servers: [{ status: 'missing' }],
  });
  box.write(CLAUDE, '{');
  expect(box.check()).toMatchObject({
    exit: 2,
    counts: { passed: 1 },
    errors: [{ code: 'config_syntax' }],
  });
  expect(box.run(['servers']).status).toBe(2);
});

test('one server in several clients is started once', () => {
  const box = machine();
  box.configure(CLAUDE, { calc: { ...box.entry('a'), env: { A: '1', B: '2' } } });
  box.configure(CURSOR, { sums: { ...box.entry('a'), env: { B: '2', A: '1' } } });
  expect(box.check().servers).toMatchObject([
    { label: 'calc', configs: [{ client: 'Claude Code' }, { name: 'sums' }] },
  ]);
  expect(box.launches()).toBe(1);
});

test('servers with one name have a baseline each, which they keep as configs come and go', () => {
  const box = machine();
  box.configure(CURSOR, { db: box.entry('a') });
  box.check();
  box.configure(CLAUDE, { db: box.entry('b') });
  expect(fates(box.check())).toEqual({ db: 'unchanged', 'db (Claude Code)': 'pinned' });
  const alone = box.json(['check', '--global', '--config', CLAUDE, '--server=db']);
  expect(alone).toMatchObject({ target: 'db (Claude Code)', status: 'unchanged' });

  box.configure(CURSOR, {});
  box.configure(GEMINI, { renamed: box.entry('a') });
  expect(fates(box.check())).toEqual({ db: 'unchanged', 'db (Claude Code)': 'unchanged' });
  // An edit, such as a new version, meets the old pin.
  box.configure(CLAUDE, { db: box.entry('c') });
  expect(fates(box.check())).toEqual({ db: 'unchanged', 'db (Claude Code)': 'changed' });
});

test('--config without --server checks a file into the project store, under its names', () => {
  const box = machine();
  box.configure('.mcp.json', { calc: box.entry('a'), sums: box.entry('a') });
  box.configure(CURSOR, { other: box.entry('b') });
  expect(fates(box.json(['baseline', '--config=.mcp.json']))).toEqual({
    calc: 'pinned',
    sums: 'pinned',
  });
  expect(box.json(['check', '--config=.mcp.json', '--server=sums']).status).toBe('unchanged');
  expect(existsSync(join(box.root, DATA))).toBe(false);
  expect(box.json(['check', '--config=a.json'])).toMatchObject({
    exit: 2,
    error: { code: 'unknown_server' },
  });
});

test("--all takes no settings from the project, and takes the user's", () => {
  const box = machine();
  const settings = { volatile: [{ pointer: '/description', reason: 'Has the date.' }] };
  box.configure(CURSOR, { calc: box.entry('a') });
  box.check();
  box.write('a.json', [tool('add', 'Adds three numbers.')]);
  box.write('forecall.config.json', settings);
  expect(box.check().exit).toBe(1);
  box.write('home/.config/forecall/forecall.config.json', settings);
  expect(box.check().exit).toBe(0);
});

test('`servers` starts and stores nothing, and no secret is printed or kept', () => {
  const box = machine();
  const secrets = ['env-hunter-2', 'arg-hunter-2', 'header-hunter-2', 'query-hunter-2'];
  const calc = box.entry('a');
  box.configure(CURSOR, {
    calc: { ...calc, env: { KEY: secrets[0] } },
    flags: { command: 'no-such-program-here', args: ['--api-key', secrets[1]] },
    remote: {
      url: `https://example.com/?token=${secrets[3]}`,
      headers: { 'X-Key': secrets[2] },
      disabled: true,
    },
  });
  const said = [box.run(['servers']), box.run(['servers', '--format=json'])];
  expect([box.launches(), existsSync(join(box.root, DATA))]).toEqual([0, false]);
  said.push(
    ...['text', 'json', 'sarif'].map((format) => box.run(['check', '--all', '--format', format])),
  );
  expect(JSON.stringify([said, box.read(`${DATA}/machine.json`)])).not.toContain('hunter');
});

test('findings across servers fail a check, but for shared names, and make one SARIF run with the rest', () => {
  const box = machine();
  box.write('b.json', [ADD, tool('send_email', 'Sends a mail.')]);
  box.configure(CURSOR, { calc: box.entry('a'), mail: box.entry('b'), tide: box.entry('c') });
  expect(box.check()).toMatchObject({
    exit: 0,
    crossFindings: [{ patternId: 'shared_tool_names', toolNames: ['add'] }],
  });

  box.write('c.json', [tool('send_ernail', 'Gives the tide.')]);
  expect(box.run(['baseline', '--all', '--yes']).status).toBe(0);
  expect(box.check()).toMatchObject({ exit: 1, counts: { passed: 3 } });
  expect(box.check(['--fail-on=critical']).exit).toBe(0);

  box.write('a.json', [tool('add', 'Adds three numbers.')]);
  box.configure(CLAUDE, { broken: {} });
  const { runs } = JSON.parse(box.run(['check', '--all', '--format=sarif']).stdout);
  expect(runs).toMatchObject([
    {
      invocations: [
        { executionSuccessful: false, toolExecutionNotifications: [{ level: 'error' }] },
      ],
    },
  ]);
  expect(runs[0].results.map(({ ruleIndex }) => runs[0].tool.driver.rules[ruleIndex].id)).toEqual([
    'tool_definition_drift',
    'lookalike_tool_names',
    'shared_tool_names',
  ]);
});

test.each(['en', 'ja'])("in %s, a config's names stay text", (lang) => {
  const box = machine();
  box.configure(CURSOR, { 'a\x1b[2Jb': box.entry('a'), 'c\u202e': {} });
  for (const args of [['servers'], ['check', '--all']]) {
    const { stdout } = box.run([...args, '--lang', lang]);
    expect(stdout).toContain('a\\u{1b}[2Jb');
    expect(stdout).not.toContain('\x1b');
    expect(stdout).not.toContain('\u202e');
  }
});

test.each([
  [['--all', '--header=A: b'], '--header is for one server'],
  [['--config=x.json', '--env=A=b'], '--env is for one server'],
  [['--all', '--label=x'], '--label is for one server'],
  [['--all', '--config=x.json'], '--all takes no other target'],
  [['--all', 'a.json'], '--all takes no other target'],
  [['--trust-project', 'a.json'], '--trust-project goes with --all'],
])('%j is refused', (flags, message) => {
  const { status, stderr } = machine().run(['check', ...flags]);
  expect([status, unwrapped(stderr)]).toEqual([2, expect.stringContaining(message)]);
});
