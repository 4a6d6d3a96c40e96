import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { windowsLaunch } from '../../src/mcp/process/windows-launch.js';
import { BIN, ROOT } from '../support/forecall.js';
import { project } from '../support/project.js';
import { eventually, expectGone, launches } from '../support/servers.js';

/** Never answers, and starts a child in a process group of its own. */
const SILENT = `
const child = require('child_process').spawn('sleep', ['100'], { detached: true, stdio: 'ignore' });
require('fs').appendFileSync(process.argv[1], process.pid + '\\n' + child.pid + '\\n');`;

function start({ root: cwd, env }, args) {
  const child = spawn(process.execPath, args, { cwd, env: { ...process.env, ...env } });
  onTestFinished(() => child.kill('SIGKILL'));
  return child;
}

describe.skipIf(process.platform === 'win32')('no server or detached child outlives', () => {
  const library = `const [, command, ...args] = process.argv;
    require(${JSON.stringify(join(ROOT, 'dist/node.cjs'))}).captureServer({ command, args })`;

  test.for([
    ['check', [BIN, 'check', '--label=demo', '--']],
    ['guard', [BIN, 'guard', '--']],
    ['program that uses the library', ['-e', library]],
  ])('a killed %s', async ([, args]) => {
    const { file, pids } = launches();
    const child = start(project(), [...args, process.execPath, '-e', SILENT, file]);
    await eventually(() => expect(pids()).toHaveLength(2));
    child.kill('SIGKILL');
    await expectGone(pids());
  });
});

describe.skipIf(process.platform === 'win32')('on a simulated Windows', () => {
  const SYSTEM = 'Windows/System32';

  /** Shell scripts stand in for the system's programs. */
  function windows() {
    const programs = {
      [`${SYSTEM}/taskkill.exe`]: 'echo "$@" >> "$SystemRoot/calls"; kill -9 "$2"',
      [`${SYSTEM}/WindowsPowerShell/v1.0/powershell.exe`]: 'cat "$SystemRoot/children-of-$PARENT"',
      'taskkill.exe': 'echo planted >> "$SystemRoot/calls"',
      taskkill: 'echo planted >> "$SystemRoot/calls"',
    };
    const folder = project({ 'Windows/calls': '' });
    for (const [path, script] of Object.entries(programs)) {
      folder.write(path, `#!/bin/sh\n${script}\n`);
      chmodSync(join(folder.root, path), 0o755);
    }
    // cross-spawn loads first, since it has to start the server on the real platform.
    folder.write(
      'main.mjs',
      `await import(${JSON.stringify(join(ROOT, 'node_modules/cross-spawn/index.js'))});
      await import(${JSON.stringify(join(ROOT, 'npm/src/mcp/secrets/describe.ts'))});
      Object.defineProperty(process, 'platform', { value: 'win32' });
      const { ServerProcess } = await import(${JSON.stringify(join(ROOT, 'npm/src/mcp/process/server.ts'))});
      const [command, ...args] = process.argv.slice(2);
      const server = new ServerProcess({ kind: 'stdio', command, args, env: {} }, process.env);
      process.stdin.resume().on('end', () => server.stop());
      server.stdout.pipe(process.stdout);`,
    );
    const env = { SystemRoot: join(folder.root, 'Windows'), PATH: `.:${process.env.PATH}` };
    const launch = async (script) => {
      const child = start({ ...folder, env }, [
        '--import',
        import.meta.resolve('tsx'),
        'main.mjs',
        '/bin/sh',
        '-c',
        script,
      ]);
      const [line] = await once(child.stdout, 'data');
      return { child, pids: String(line).trim().split(' ').map(Number) };
    };
    return { ...folder, launch, calls: () => folder.read('Windows/calls') };
  }

  test('a server gets the end of its stdin first, and time to clean up', async () => {
    const { launch, read, calls } = windows();
    const { child } = await launch('echo $$; read -r _; echo yes > cleaned');
    child.stdin.end();
    await once(child, 'close');
    expect([read('cleaned'), calls()]).toEqual(['yes\n', '']);
  });

  test("a stubborn server is ended by the system's taskkill, not the project's", async () => {
    const { launch, calls } = windows();
    const { child, pids } = await launch('echo $$; exec sleep 100');
    child.stdin.end();
    await expectGone(pids);
    expect(calls()).toBe(`/pid ${pids[0]} /t /f\n`);
  });

  test("when we are killed, the server's children end, and no older or later process", async () => {
    const { launch, write, calls } = windows();
    const { child, pids } = await launch('sleep 100 & echo $$ $!; read -r _');
    const [server, orphan] = pids;
    // Stand-ins for children of other processes that had the server's id.
    const [older, later] = [0, 1].map(() => start(project(), ['-e', 'process.stdin.resume()']).pid);
    const rows = [`${older} 1000`, `${later} ${Date.now() * 2}`, `${orphan} ${Date.now()}`];
    write(`Windows/children-of-${server}`, rows.join('\r\n'));
    child.kill('SIGKILL');
    await expectGone(pids);
    expect(calls()).toBe(`/pid ${orphan} /t /f\n`);
  });
});

describe('what Windows starts', () => {
  const target = (command, rest = {}) => ({ kind: 'stdio', command, args: [], env: {}, ...rest });

  test("an entry's Path replaces the default PATH", () => {
    const { env } = windowsLaunch(target('./server', { env: { Path: 'own' }, cwd: '.' }), {
      PATH: 'default',
      TEMP: 't',
    });
    expect(env).toEqual({ Path: 'own', TEMP: 't' });
  });

  test('a bare name comes from PATH, and from a directory only if the target names it', () => {
    const { root } = project({ 'bin/npx': '', 'bin/npx.CMD': '', 'npx.CMD': '' });
    const inherited = { Path: join(root, 'bin') };
    expect(windowsLaunch(target('npx', { cwd: root }), inherited).command).toBe(
      join(root, 'bin/npx.CMD'),
    );
    expect(windowsLaunch(target('cmd', { cwd: root }), inherited).command).toBe('cmd');
    expect(windowsLaunch(target('npx'), inherited).env).toHaveProperty(
      'NoDefaultCurrentDirectoryInExePath',
    );
    expect(() => windowsLaunch(target('package.json'), { Path: '.' })).toThrow();
  });
});
