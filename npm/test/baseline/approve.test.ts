import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'shlex';
import { describe, expect, onTestFinished, test } from 'vitest';
import { BIN } from '../support/forecall.js';
import { launches } from '../support/servers.js';
import { ADD, BASELINE, ECHO, ids, PENDING, POISON, pinning, STORE, tool } from './support.js';

const LOUD = tool('echo', 'Repeats a text loudly.');

function drifted(list = [ADD, LOUD]) {
  const server = pinning();
  server.baseline();
  server.serve(list);
  return { server, pinned: server.read(BASELINE), command: server.check().approveCommand };
}

test('approve pins what was seen, without asking the server again', () => {
  const [server, { file, pids }] = [pinning(), launches()];
  const live = [[], ['--pid-file', file]];
  server.baseline();
  server.serve([ADD, LOUD]);
  const { approveCommand } = server.check(...live);
  const before = pids();
  server.serve([ADD, tool('echo', 'Something else.')]);
  const { status, stdout } = server.paste(approveCommand, '--yes');
  expect([status, stdout, pids()]).toEqual([0, expect.stringContaining('loudly'), before]);
  expect(server.paste(approveCommand, '--yes').stderr).toContain('Nothing awaits approval');
  expect(server.check().findings[0].changes[0].before).toBe(LOUD.description);
});

test('a later list, an edited one, a missing terminal or an unknown tool pins nothing', () => {
  const { server, pinned, command } = drifted();
  const refusal = (...flags) => {
    const { status, stderr } = server.paste(command, ...flags);
    expect([status, server.read(BASELINE)]).toEqual([2, pinned]);
    return stderr;
  };
  expect(refusal()).toContain('--yes');
  expect(refusal('--yes', '--tool=ecko')).toContain('ecko');
  server.write(PENDING, server.read(PENDING).replace('loudly', 'softly'));
  expect(refusal('--yes')).toContain('damaged');
  server.serve([ADD]);
  server.check();
  expect(refusal('--yes')).toContain('digest');
});

test('--tool approves one tool and leaves the rest pending', () => {
  const { server, command } = drifted([LOUD, tool('nap', POISON)]);
  expect(server.paste(command, '--yes', '--tool=echo').status).toBe(0);
  expect(server.paste(command, '--yes', '--tool=add').status).toBe(0);
  expect(server.paste(command, '--yes', '--tool=nap').status).toBe(1);
  expect(ids(server.check().findings)).toEqual(['tool_added nap']);
});

test('a change whose baseline has gone is not approved as a first contact', () => {
  const { server, pinned, command } = drifted();
  rmSync(`${server.root}/${BASELINE}`);
  const { status, stderr } = server.paste(command, '--yes');
  expect([status, stderr, server.files()]).toEqual([
    2,
    expect.stringContaining('gone'),
    ['pending'],
  ]);
  server.write(BASELINE, pinned);
  expect(server.paste(command, '--yes').stdout).toContain('loudly');
});

test('a change whose baseline has been replaced is shown against the new one', () => {
  const { server, command } = drifted();
  server.serve([tool('add', 'Sums quietly.'), ECHO]);
  server.baseline(['--baseline-dir=other']);
  server.write(BASELINE, server.read(BASELINE.replace(STORE, 'other')));
  expect(server.paste(command, '--yes').stdout).toMatch(/quietly.*loudly/s);
});

test('a server that goes back leaves nothing to approve', () => {
  const { server, command } = drifted();
  server.serve([ADD, ECHO]);
  expect([server.check().exit, server.paste(command, '--yes').status]).toEqual([0, 2]);
});

test.each(["it's a; label", '--yes', '$(exit 9)\n\u202e'])(
  'the command works for the label %j',
  (label) => {
    const server = pinning();
    const check = () => server.run(['check', 'server.json', `--label=${label}`, '--format=json']);
    check();
    server.serve([ADD]);
    const line = JSON.parse(check().stdout).approveCommand;
    spawnSync(`${line} --yes`, { shell: true, cwd: server.root });
    expect(check().status).toBe(0);
  },
);

test('without a terminal, baseline shows the diff and needs --yes; the same list again writes nothing', () => {
  const { server } = drifted();
  const old = server.read(BASELINE);
  expect(server.baseline()).toMatchObject({
    status: 2,
    stdout: expect.stringContaining('loudly'),
    stderr: expect.stringContaining('--yes'),
  });
  expect([server.read(BASELINE), server.baseline(['--yes']).status]).toEqual([old, 0]);
  const renewed = server.read(BASELINE);
  expect([server.baseline().status, server.read(BASELINE), server.check().exit]).toEqual([
    0,
    renewed,
    0,
  ]);
});

// util-linux's `script` gives the command a terminal.
const hasScript = spawnSync('script', ['--version']).status === 0;

describe.runIf(hasScript)('on a terminal', () => {
  test.each([
    ['baseline', 'y\n', 0],
    ['baseline', '\n', 1],
    ['approve', 'yes\n', 0],
    ['approve', '\x04', 1],
  ])('%s shows the diff and takes %j for an answer', async (verb, answer, exit) => {
    const { server, pinned } = drifted();
    const args = verb === 'approve' ? ['demo'] : ['--label=demo', '--', ...server.command()];
    const line = join([process.execPath, BIN, verb, ...args]);
    const child = spawn('script', ['-qec', line, '/dev/null'], { cwd: server.root });
    onTestFinished(() => child.kill());
    let shown = '';
    await new Promise((asked) => {
      child.stdout.on('data', (chunk) => {
        shown += chunk;
        if (shown.includes('[y/N]')) asked();
      });
    });
    expect(shown).toContain('loudly');
    child.stdin.write(answer);
    const [status] = await once(child, 'close');
    expect([status, server.read(BASELINE) === pinned]).toEqual([exit, exit === 1]);
  });
});
