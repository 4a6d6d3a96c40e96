import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { commandIn, connect, GUARD, guarded, names, newClient, textOf } from '../guard/support.js';
import { ROOT } from '../support/forecall.js';
import { ADD, BASELINE, ECHO, PENDING, pinning, tool } from './support.js';

const CHANGED = [ADD, tool('echo', 'Repeats a text twice.')];
const EVERYTHING = join(ROOT, 'node_modules/@modelcontextprotocol/server-everything/dist/index.js');

// The released build wrote the files of format 1. Never regenerate a fixture.
const fixture = (name) => readFileSync(new URL(`fixtures/${name}.json`, import.meta.url), 'utf8');

describe('a store from an earlier run', () => {
  const files = {
    [BASELINE]: fixture('format-1-approved'),
    [PENDING]: fixture('format-1-pending'),
  };

  test('in format 1 is not rewritten by a check, and covers prompts once it is pinned again', () => {
    const server = pinning([ADD, ECHO], files);
    expect(server.check().exit).toBe(0);
    expect([server.read(BASELINE), server.read(PENDING)]).toEqual(Object.values(files));
    expect(server.baseline().status).toBe(0);
    expect(JSON.parse(server.read(BASELINE)).pins[0].covers).toContain('prompts');
    expect(server.read(PENDING)).toBe(files[PENDING]);
  });

  test('in format 1 has a pending list that is approved under its old digest', () => {
    const server = pinning(CHANGED, files);
    const { digest } = JSON.parse(files[PENDING]);
    expect(server.run(['approve', 'demo', `--expect=${digest}`, '--yes']).status).toBe(0);
    expect(JSON.parse(server.read(BASELINE)).formatVersion).toBe(2);
    expect(server.check().exit).toBe(0);
    server.serve([ADD, ECHO]);
    expect(server.check().exit).toBe(1);
  });

  test('whose baseline was deleted under a pending change is exit 2, until baseline --yes', () => {
    const server = pinning(CHANGED, { [PENDING]: files[PENDING] });
    expect(server.check()).toMatchObject({ exit: 2, notes: [expect.stringContaining('deleted')] });
    expect([server.baseline().status, server.baseline(['--yes']).status]).toEqual([2, 0]);
    expect(server.check().exit).toBe(0);
  });
});

test('in CI a missing baseline is exit 2, unless --auto-baseline', () => {
  const { run } = pinning();
  const check = (CI, ...flags) => run(['check', 'tools.json', ...flags], { env: { CI } }).status;
  expect([check('true'), check('1'), check('true', '--auto-baseline'), check('true')]).toEqual([
    2, 2, 0, 0,
  ]);
  expect(check('false', '--label=other')).toBe(0);
});

test('without a terminal, baseline replaces none of a config’s pins unless --yes', () => {
  const server = pinning();
  const [command, ...args] = server.command();
  server.write('mcp.json', { mcpServers: { demo: { command, args } } });
  const baseline = (...flags) => server.run(['baseline', '--config=mcp.json', ...flags]);
  expect(baseline().status).toBe(0);
  const pinned = server.read(BASELINE);
  server.serve(CHANGED);
  expect(baseline()).toMatchObject({ status: 2, stderr: expect.stringContaining('--yes') });
  expect([server.read(BASELINE), baseline('--yes').status]).toEqual([pinned, 0]);
});

test('the library replaces a pin only with `yes`', async () => {
  const { baselineServer } = await import(join(ROOT, 'dist/node.js'));
  const server = pinning();
  const source = { file: join(server.root, 'server.json') };
  const options = { label: 'demo', baselineDir: join(server.root, 'pins'), settingsFile: false };
  expect((await baselineServer(source, options)).report.status).toBe('pinned');
  server.serve(CHANGED);
  expect((await baselineServer(source, options)).error.code).toBe('needs_consent');
  expect((await baselineServer(source, { ...options, yes: true })).report.status).toBe('renewed');
});

test('the guard pins instructions though tools/list fails', async () => {
  const folder = guarded({ instructions: 'Be brief.', tools: [ADD] });
  const instructions = async () => {
    const client = await folder.connect({ serverFlags: ['--fault=rpc-error'] });
    await expect(client.listTools()).rejects.toThrow();
    return client.getInstructions();
  };
  expect(await instructions()).toBe('Be brief.');
  folder.serve({ instructions: 'Be long.', tools: [ADD] });
  expect(folder.paste(commandIn(await instructions()), '--yes').status).toBe(0);
  const client = await folder.connect();
  expect([client.getInstructions(), names(await client.listTools())]).toEqual([
    'Be long.',
    ['add'],
  ]);
});

test("a failing check keeps the guard's pending list, and each is approved by its digest", async () => {
  const folder = guarded();
  folder.pin();
  folder.serve(CHANGED);
  const client = await folder.connect();
  const command = commandIn(textOf(await client.callTool({ name: 'echo', arguments: {} })));
  folder.serve([ADD]);
  const { approveCommand } = folder.check(['--baseline-dir=store']);
  const pending = () => folder.files('store/pending').filter((name) => name.endsWith('.json'));
  expect(pending()).toHaveLength(2);

  expect(folder.paste(command, '--yes').stdout).toContain('twice');
  expect(pending()).toHaveLength(1);
  expect(folder.paste(approveCommand, '--yes').status).toBe(0);
  expect(pending()).toEqual([]);
});

test('check and the guard agree on server-everything, which lists tools by capability', async () => {
  const folder = guarded();
  const server = ['--', process.execPath, EVERYTHING];
  const check = () =>
    folder.run(['check', '--format=json', '--label=demo', '--baseline-dir=store', ...server]);
  // A client without capabilities is offered fewer tools, and its guard pins only those.
  const plain = await connect(folder, [...GUARD, ...server], newClient('legacy'));
  const name = 'trigger-sampling-request';
  expect(names(await plain.listTools())).not.toContain(name);
  const { findings, approveCommand } = JSON.parse(check().stdout);
  expect(findings.find(({ toolName }) => toolName === name)).toMatchObject({
    patternId: 'tool_added',
    detail: expect.stringContaining('capabilities'),
  });
  expect([folder.paste(approveCommand, '--yes').status, check().status]).toEqual([0, 0]);

  const capable = newClient('legacy', { capabilities: { sampling: {} } });
  const client = await connect(folder, [...GUARD, ...server], capable);
  expect(names(await client.listTools())).toContain(name);
});
