import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished } from 'vitest';
import { ADD, ECHO, pinning } from '../baseline/support.js';
import { BIN, ROOT } from '../support/forecall.js';
import { eventually } from '../support/servers.js';

export const BASELINE = 'store/2a97516c354b6884.json';
export const GUARD = [BIN, 'guard', '--label=demo', '--baseline-dir=store'];
/** How the SDK's client is told to speak each era. */
export const ERAS = { legacy: 'legacy', modern: 'auto' };
export const HELLO = {
  protocolVersion: '2025-11-25',
  capabilities: {},
  clientInfo: { name: 'host', version: '1.0.0' },
};

export const names = ({ tools }) => tools.map(({ name }) => name);
export const textOf = ({ content }) => content[0].text;
export const commandIn = (text) => /\S*(forecall|cli\.cjs) approve .*/.exec(text)[0];
export const jsonLines = (text) => text.split('\n').filter(Boolean).map(JSON.parse);

/** A folder, and a scripted server that logs its calls, to put behind the guard. */
export function guarded(list = [ADD, ECHO], files = {}) {
  const folder = pinning(list, { 'calls.log': '', ...files });
  const server = (flags = []) => folder.command(['--call-log=calls.log', ...flags]);
  return {
    ...folder,
    server,
    calls: () => jsonLines(folder.read('calls.log')).map(({ name }) => name),
    pin: (flags = []) => folder.baseline(['--baseline-dir=store'], flags),
    connect: ({ era = 'legacy', flags = [], serverFlags = [] } = {}) =>
      connect(folder, [...GUARD, ...flags, '--', ...server(serverFlags)], newClient(era)),
    raw: (flags = [], serverFlags = []) =>
      startRaw(folder, [...flags, '--', ...server(serverFlags)]),
  };
}

export function newClient(era, options = {}) {
  return new Client(HELLO.clientInfo, { versionNegotiation: { mode: ERAS[era] }, ...options });
}

/** The official client, on whatever Node runs with these arguments. */
export async function connect({ root: cwd, env }, args, client) {
  const command = process.execPath;
  onTestFinished(() => client.close());
  await client.connect(new StdioClientTransport({ command, args, cwd, env, stderr: 'ignore' }));
  return client;
}

/** A guard whose lines the test writes and reads itself. */
export function startRaw({ root: cwd, env }, args) {
  const child = spawn(process.execPath, [...GUARD, ...args], {
    cwd,
    env: { ...process.env, ...env },
  });
  const closed = once(child, 'close');
  onTestFinished(async () => {
    child.kill();
    await closed;
  });
  const raw = { child, closed, lines: [], stderr: '' };
  child.stdin.on('error', () => {});
  createInterface({ input: child.stdout }).on('line', (line) => raw.lines.push(line));
  child.stderr.on('data', (chunk) => {
    raw.stderr += chunk;
  });
  const send = (line) =>
    child.stdin.write(
      `${typeof line === 'string' ? line : JSON.stringify({ jsonrpc: '2.0', ...line })}\n`,
    );
  const reply = (id) =>
    eventually(() => {
      const line = raw.lines.find((line) => line.startsWith('{') && JSON.parse(line).id === id);
      expect(line, raw.stderr).toBeDefined();
      return JSON.parse(line);
    });
  let count = 100;
  const ask = (method, params, id = count++) => {
    send({ id, method, params });
    return reply(id);
  };
  const initialize = async () => {
    const handshake = await ask('initialize', HELLO);
    send({ method: 'notifications/initialized' });
    return handshake;
  };
  return Object.assign(raw, { send, reply, ask, initialize });
}

export const answer = (result, id = '$ID') =>
  `{"jsonrpc":"2.0","id":${id},"result":${typeof result === 'string' ? result : JSON.stringify(result)}}`;

/** A guard that has pinned `add` and `echo`, before a server whose every line the test writes. */
export async function scriptedGuard(flags = []) {
  const folder = guarded([], { 'received.log': '' });
  const usual = {
    initialize: [answer({ ...HELLO, capabilities: { tools: {} } })],
    ping: [answer({})],
    'tools/list': [answer({ tools: [ADD, ECHO] })],
    'tools/call': [answer({ content: [] })],
  };
  const script = (lines) => folder.write('script.json', { ...usual, ...lines });
  script({});
  const program = join(ROOT, 'npm/test/guard/scripted-server.mjs');
  const raw = startRaw(folder, [
    ...flags,
    '--',
    process.execPath,
    program,
    'script.json',
    'received.log',
  ]);
  await raw.initialize();
  await raw.ask('tools/list');
  /** All that has reached the server. The round trip flushes what was on its way. */
  const received = async () => {
    await raw.ask('ping');
    return folder.read('received.log').split('\n');
  };
  return { folder, raw, script, received };
}
