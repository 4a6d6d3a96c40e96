import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { eventually, expectGone, launches } from '../support/servers.js';
import { guarded, jsonLines, startRaw } from './support.js';

/** Together, more than the pipe to the client holds, and less than all of the pipes do. */
const COUNT = 200;
const RESULT = { padding: 'x'.repeat(1000) };
/** Longer than the guard waits for a server that has gone. */
const STALL_MS = 1500;

const SERVER = `
require('fs').writeFileSync(process.argv[1], process.pid + '\\n');
require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id } = JSON.parse(line);
  const reply = JSON.stringify({ jsonrpc: '2.0', id, result: ${JSON.stringify(RESULT)} });
  process.stdout.write(reply + '\\n', () => id === ${COUNT} && process.exit(7));
});`;

function stalled(args) {
  const raw = startRaw(guarded(), args);
  raw.child.stdout.pause();
  const finish = async () => {
    await sleep(STALL_MS);
    raw.child.stdout.resume();
    const [status] = await raw.closed;
    const replies = jsonLines(raw.lines.join('\n')).filter(({ result }) => result?.padding);
    return [status, replies.length];
  };
  return { raw, finish };
}

test('from a server that has exited', async () => {
  const { file, pids } = launches();
  const { raw, finish } = stalled(['--', process.execPath, '-e', SERVER, file]);
  for (let id = 1; id <= COUNT; id++) raw.send({ id, method: 'ping' });
  await eventually(() => expect(pids()).toHaveLength(1));
  await expectGone(pids());
  expect(await finish()).toEqual([7, COUNT]);
});
