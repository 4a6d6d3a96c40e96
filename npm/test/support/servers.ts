import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, vi } from 'vitest';
import { EXAMPLE, ROOT, startForecall, tempFile } from './forecall.js';

export const MOCK = join(ROOT, 'npm/test/support/mock-server.mjs');

/** The command that starts the scripted server on stdio. */
export function mockCommand(flags = [], tools = join(ROOT, EXAMPLE)) {
  return [process.execPath, MOCK, tools, ...flags];
}

/** Starts the scripted server on HTTP until the end of the test, and gives its URL. */
export async function mockUrl(flags = [], tools = undefined) {
  const [node, ...args] = mockCommand(['--http', ...flags], tools);
  const child = spawn(node, args);
  onTestFinished(() => child.kill('SIGKILL'));
  const [url] = await once(createInterface({ input: child.stdout }), 'line');
  return url;
}

/** Serves on loopback until the end of the test, and gives the origin. */
export async function listen(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  await once(server, 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

/** Runs the built command without blocking, so that a server in this process can answer it. */
export async function runForecall(args) {
  const child = startForecall(args);
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { status, stdout, stderr };
}

/** A message as one line, however it was wrapped. */
export const unwrapped = (message) => message.replace(/\s+/g, ' ').trim();

/** A file for `--pid-file`, and the processes that have written to it. */
export function launches() {
  const file = tempFile('', 'pids');
  const pids = () =>
    existsSync(file) ? readFileSync(file, 'utf8').split('\n').filter(Boolean).map(Number) : [];
  return { file, pids };
}

/** Waits for a state that no event announces. */
export const eventually = (check) => vi.waitFor(check, { timeout: 45_000 });

export async function expectGone(pids) {
  expect(pids).not.toEqual([]);
  // A zombie has ended, though a container may have nothing that reaps it.
  const isRunning = (pid) =>
    /^\s*[^Z\s]/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).stdout);
  await eventually(() => expect(pids.filter(isRunning)).toEqual([]));
}
