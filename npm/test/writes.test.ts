// A limit on the size of files cuts a write short just as a full disk does.
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { replaceAtomically } from '../src/files/write.js';
import { ADD, BASELINE, ECHO, PENDING, pinning, tool } from './baseline/support.js';
import { HELLO, jsonLines } from './guard/support.js';
import { BIN, tempFile } from './support/forecall.js';

vi.mock('node:fs', async (original) => {
  const real = await original<typeof fs>();
  return { ...real, renameSync: vi.fn(real.renameSync) };
});

const LONG = [tool('add', 'Adds two numbers. '.repeat(200))];

/** Runs the command where no file can grow past `blocks` of 512 bytes. */
function limited({ root, env }, args, { redirect = '', input = '', blocks = 1 } = {}) {
  const script = `ulimit -f ${blocks}; exec "$@" ${redirect}`;
  const options = { cwd: root, env: { ...process.env, ...env }, encoding: 'utf8', input };
  return spawnSync('sh', ['-c', script, 'sh', process.execPath, BIN, ...args], options);
}

describe.skipIf(process.platform === 'win32')('a short write is exit 2', () => {
  test.for([['lint', 'tools.json'], ['lint', '--json', 'tools.json'], ['--help'], ['dump', '--']])(
    'to stdout, case %#',
    (args) => {
      const folder = pinning(LONG);
      const server = args.at(-1) === '--' ? folder.command() : [];
      const { status, stderr } = limited(folder, [...args, ...server], { redirect: '>out' });
      expect(status).toBe(2);
      expect(stderr).toMatch(/^error: cannot write the result: EFBIG.*\n$/);
    },
  );

  test('to -o, and the old file stays', () => {
    const folder = pinning(LONG, { 'out/dump.json': 'old' });
    const { status } = limited(folder, ['dump', '-o', 'out/dump.json', '--', ...folder.command()]);
    expect([status, folder.read('out/dump.json')]).toEqual([2, 'old']);
    expect(folder.files('out')).toEqual(['dump.json']);
  });

  test('to a baseline, which stays', () => {
    const folder = pinning([ADD]);
    folder.baseline();
    const before = [folder.files(), folder.read(BASELINE)];
    folder.serve(LONG);
    const args = ['baseline', '--yes', '--label=demo', '--', ...folder.command()];
    expect(limited(folder, args).status).toBe(2);
    expect([folder.files(), folder.read(BASELINE)]).toEqual(before);
  });

  test('to a pending list, which stays', () => {
    const folder = pinning([ADD]);
    folder.baseline();
    folder.serve([ADD, ECHO]);
    folder.check();
    const before = folder.read(PENDING);
    folder.serve(LONG);
    const { status, stderr } = limited(folder, [
      'check',
      '--label=demo',
      '--',
      ...folder.command(),
    ]);
    expect([status, folder.read(PENDING)]).toEqual([2, before]);
    expect(stderr).toContain('EFBIG');
  });

  test('to machine.json', () => {
    const folder = pinning([ADD]);
    folder.write('home/.cursor/mcp.json', { mcpServers: { new: { command: 'node' } } });
    const args = ['guard', '--print-config', '--config=home/.cursor/mcp.json', '--server=new'];
    expect(limited(folder, args, { blocks: 0 }).status).toBe(2);
    expect(folder.files('home/.local/share/forecall')).not.toContain('machine.json');
    expect(folder.run(args).status).toBe(0);
  });

  test('to the log, which keeps whole records while the guard goes on', () => {
    const folder = pinning([ADD]);
    const requests = [
      { method: 'initialize', params: HELLO },
      ...Array(8).fill({ method: 'tools/call', params: { name: 'add' } }),
    ];
    const input = requests
      .map((each, id) => JSON.stringify({ jsonrpc: '2.0', id, ...each }))
      .join('\n');
    const args = ['guard', '--label=demo', '--', ...folder.command()];
    folder.run(args, { input });
    const { status, stdout, stderr } = limited(folder, args.toSpliced(1, 0, '--log=log'), {
      input,
    });
    expect([status, jsonLines(stdout).filter(({ result }) => result?.content).length]).toEqual([
      2, 8,
    ]);
    expect(stderr.match(/cannot be written \(EFBIG\)/g)).toHaveLength(1);
    expect(folder.read('log')).toMatch(/}\n$/);
    expect(jsonLines(folder.read('log'))[0].event).toBe('list');
  });
});

describe.skipIf(process.platform === 'win32')('dump -o', () => {
  test('follows a link, and keeps the permissions', () => {
    const folder = pinning([ADD], { 'real.json': 'old' });
    const [real, link] = ['real.json', 'link.json'].map((name) => join(folder.root, name));
    fs.chmodSync(real, 0o660);
    fs.symlinkSync(real, link);
    expect(folder.run(['dump', '-o', link, '--', ...folder.command()]).status).toBe(0);
    expect(JSON.parse(folder.read('real.json')).tools).toEqual([ADD]);
    expect([fs.lstatSync(link).isSymbolicLink(), fs.statSync(real).mode & 0o777]).toEqual([
      true,
      0o660,
    ]);
  });

  test('/dev/stdout appends where the shell does', () => {
    const folder = pinning([ADD], { out: 'old\n' });
    const out = fs.openSync(join(folder.root, 'out'), 'a');
    onTestFinished(() => fs.closeSync(out));
    folder.run(['dump', '-o', '/dev/stdout', '--', ...folder.command()], {
      stdio: ['ignore', out, 'ignore'],
    });
    expect(folder.read('out')).toMatch(/^old\n\{/);
  });
});

describe('a file that another program has open', () => {
  function replaceOn(platform) {
    const file = tempFile('old');
    const spy = vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
    onTestFinished(() => spy.mockRestore());
    vi.mocked(fs.renameSync).mockImplementationOnce(() => {
      throw Object.assign(new Error('in use'), { code: 'EPERM' });
    });
    return { file, replace: () => replaceAtomically(file, 'new') };
  }

  test('is waited for on Windows', () => {
    const { file, replace } = replaceOn('win32');
    replace();
    expect(fs.readFileSync(file, 'utf8')).toBe('new');
  });

  test('is no cause of EPERM elsewhere', () => {
    const { file, replace } = replaceOn('linux');
    expect(replace).toThrow('in use');
    expect(fs.readFileSync(file, 'utf8')).toBe('old');
  });
});
