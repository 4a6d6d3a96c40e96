import { expect, test } from 'vitest';
import { expectGone, launches } from '../support/servers.js';
import { GUARD, guarded, HELLO, jsonLines, startRaw } from './support.js';

test.each(['the end of stdin', 'SIGTERM', 'SIGINT', 'SIGKILL'])(
  'a stubborn server behind a shell does not outlive %s',
  async (cause) => {
    const folder = guarded();
    const { file, pids } = launches();
    const server = folder.server(['--fault=ignore-sigterm', `--pid-file=${file}`]);
    const raw = startRaw(folder, ['--', 'sh', '-c', '"$@"; true', 'sh', ...server]);
    await raw.initialize();
    if (cause.startsWith('SIG')) raw.child.kill(cause);
    else raw.child.stdin.end();
    expect(await raw.closed).toEqual(cause.startsWith('SIG') ? [null, cause] : [0, null]);
    await expectGone(pids());
  },
);

test("the server's stderr and exit code are the guard's", async () => {
  const raw = guarded().raw([], ['--fault=crash']);
  await raw.initialize();
  raw.send({ id: 1, method: 'tools/list' });
  expect([(await raw.closed)[0], raw.stderr]).toEqual([3, 'mock-server: crashing on tools/list\n']);
});

test('a line without end stops the guard', async () => {
  const raw = guarded().raw([], ['--fault=huge']);
  await raw.initialize();
  raw.send({ id: 1, method: 'tools/list' });
  expect([(await raw.closed)[0], raw.stderr]).toEqual([2, expect.stringContaining('longer than')]);
});

test('requests that are piped in are answered, though stdin has ended', () => {
  const folder = guarded();
  const input = [
    { id: 1, method: 'initialize', params: HELLO },
    { id: 2, method: 'tools/call', params: { name: 'add' } },
  ].map((message) => JSON.stringify({ jsonrpc: '2.0', ...message }));
  const { stdout } = folder.run([...GUARD.slice(1), '--', ...folder.server()], {
    input: input.join('\r\n'),
  });
  expect([jsonLines(stdout).map(({ id }) => id), folder.calls()]).toEqual([[1, 2], ['add']]);
});

test.each([
  [['--', 'no-such-server'], 'no-such-server'],
  [['tools.json'], 'needs a server'],
  [['--log=.', '--', 'no-such-server'], 'cannot be written (EISDIR)'],
  [['--protocol=legacy', '--', 'no-such-server'], 'unknown option'],
])('%j is an error', async (args, message) => {
  const raw = startRaw(guarded(), args);
  expect([(await raw.closed)[0], raw.lines]).toEqual([2, []]);
  expect(raw.stderr).toContain(message);
});
