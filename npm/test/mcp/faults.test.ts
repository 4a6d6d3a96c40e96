import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { forecall, startForecall, tempFile } from '../support/forecall.js';
import {
  eventually,
  expectGone,
  launches,
  mockCommand,
  mockUrl,
  unwrapped,
} from '../support/servers.js';

const node = (program) => ['--', process.execPath, '-e', program];

/** The one message of a dump that must fail, and leave its file alone. */
function failure(args, options) {
  const file = tempFile('old');
  const { status, stdout, stderr } = forecall(['dump', '-o', file, ...args], options);
  expect([status, stdout, readFileSync(file, 'utf8')]).toEqual([2, '', 'old']);
  expect(readdirSync(dirname(file))).toEqual(['tools.json']);
  expect(stderr.match(/^error: /gm)).toHaveLength(1);
  return unwrapped(stderr);
}

describe.for(['stdio', 'HTTP'])('over %s', (transport) => {
  const serve = async (fault) =>
    transport === 'HTTP'
      ? [await mockUrl(['--fault', fault])]
      : ['--', ...mockCommand(['--fault', fault])];
  const crash = {
    stdio: /exited with code 3.*crashing on tools\/list/,
    HTTP: /connection .* failed/,
  };

  test.for([
    ['hang', ['--timeout', '1'], /Timed out after 1 s.*--timeout/],
    ['crash', [], crash[transport]],
    ['cursor-loop', [], /repeated a cursor on page 2/],
    ['endless-pages', ['--max-tools', '20'], /more than the limit of 20 tools/],
    ['rpc-error', [], /tools\/list with error -32603: tools\/list failed/],
  ])('%s', async ([fault, flags, message]) => {
    expect(failure([...flags, ...(await serve(fault))])).toMatch(message);
  });

  test('a huge reply is cut off in under 300 MB', async () => {
    const spy = tempFile(
      "process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS));",
      'spy.cjs',
    );
    const env = { NODE_OPTIONS: `--require ${JSON.stringify(spy)}` };
    const message = failure(await serve('huge'), { env });
    expect(message).toMatch(/larger than the limit of 33,554,432 bytes/);
    expect(Number(/peak (\d+)$/.exec(message)[1])).toBeLessThan(300_000);
  });
});

test('pages are limited, however few tools they hold', () => {
  expect(failure(['--', ...mockCommand(['--fault', 'endless-pages'])])).toMatch(/2,000 pages/);
});

test('log lines on stdout are skipped and mentioned', () => {
  const { status, stdout, stderr } = forecall(['dump', '--', ...mockCommand(['--fault', 'noise'])]);
  expect([status, JSON.parse(stdout).tools.length]).toEqual([0, 5]);
  expect(unwrapped(stderr)).toMatch(/^warning: Skipped 4 non-MCP lines .* \{not json/);
});

test('a server that cannot be started', () => {
  expect(failure(['--', 'no-such-server'])).toMatch(/Command not found: no-such-server/);
  expect(failure(['--cwd', 'no-such-dir', ...node('')])).toMatch(/no-such-dir: there is no such/);
});

test('a crash shows the escaped end of a long stderr', () => {
  const program = `for (let n = 0; n < 20000; n++) console.error('line', n);
    console.error('\\x1b[2Jbye\\u202e'); process.exitCode = 7`;
  const message = failure(node(program));
  expect(message).toMatch(/exited with code 7.*line 19999 │ \\u\{1b\}\[2Jbye\\u\{202e\}$/);
  expect(message.length).toBeLessThan(1000);
});

test('a flood of log lines does not hold off the deadline', () => {
  const program = `const flood = () => process.stdout.write('y\\n'.repeat(9999), flood); flood()`;
  expect(failure(['--timeout', '1', ...node(program)])).toMatch(/Timed out/);
});

test('a refused connection', async () => {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}/mcp`;
  await once(server.close(), 'close');
  expect(failure([url])).toContain(`Connection refused: ${url}.`);
});

test('lint gives the error as JSON, in either language', () => {
  const server = ['--', ...mockCommand(['--fault', 'crash'])];
  const { status, stdout } = forecall(['lint', '--json', '--lang', 'ja', ...server]);
  expect(status).toBe(2);
  expect(JSON.parse(stdout).error).toEqual({
    code: 'server_exited',
    exitCode: 3,
    signal: null,
    stderr: ['mock-server: crashing on tools/list'],
    message: expect.stringContaining('終了コード 3'),
  });
});

describe.skipIf(process.platform === 'win32')('no process outlives the command', () => {
  const detach = `const [command, ...args] = process.argv.slice(1);
    require('node:child_process').spawn(command, args, { detached: true, stdio: 'inherit' })`;

  test.for([
    ['directly', []],
    ['behind sh', ['sh', '-c', '"$@"; true', 'sh']],
    ['behind npx', ['npx', '--no', '--offline', '--', 'tsx']],
    ['in a process group of its own', [process.execPath, '-e', detach, '--']],
  ])('a server that ignores SIGTERM, started %s', async ([, wrapper]) => {
    const { file, pids } = launches();
    const command = mockCommand(['--fault', 'ignore-sigterm', '--pid-file', file]);
    const words = wrapper.includes('tsx') ? command.slice(1) : command;
    expect(forecall(['dump', '--', ...wrapper, ...words]).status).toBe(0);
    await expectGone(pids());
  });

  test.for(['SIGINT', 'SIGTERM', 'SIGHUP'])('on %s', async (signal) => {
    const { file, pids } = launches();
    const output = tempFile('old');
    const stubborn = `trap '' INT TERM HUP; sleep 100 & echo $! >> "$0"; wait`;
    const child = startForecall(['dump', '-o', output, '--', 'sh', '-c', stubborn, file]);
    await eventually(() => expect(pids()).toHaveLength(1));
    child.kill(signal);
    expect(await once(child, 'exit')).toEqual([null, signal]);
    expect(readFileSync(output, 'utf8')).toBe('old');
    await expectGone(pids());
  });
});
