import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import spawn from 'cross-spawn';
import { expect } from 'vitest';
import { ROOT } from '../support/forecall.js';

const FILESYSTEM_SERVER = join(
  ROOT,
  'node_modules/@modelcontextprotocol/server-filesystem/dist/index.js',
);

/** An empty project outside the checkout, as a user of the package has. */
export function consumer(env = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'forecall-consumer-')));
  const write = (name, text, options) => {
    mkdirSync(join(root, name, '..'), { recursive: true });
    writeFileSync(join(root, name), text, options);
  };
  write('package.json', '{ "private": true }');

  // `npm test` names its own project in variables, and puts its programs on PATH.
  const own = Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|config_local_prefix)/.test(name),
  );
  const PATH = [join(root, 'bin'), ...process.env.PATH.split(delimiter)]
    .filter((folder) => !folder.includes('node_modules'))
    .join(delimiter);

  /** Runs a program that must succeed, and gives what it printed. */
  const run = (program, ...args) => {
    const { status, stdout, stderr } = spawn.sync(program, args, {
      cwd: root,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
      env: { ...Object.fromEntries(own), PATH, FORCE_COLOR: undefined, NO_COLOR: '1', ...env },
    });
    expect(status, `${program} ${args.join(' ')}\n${stdout}\n${stderr}`).toBe(0);
    return stdout;
  };
  const read = (name) => readFileSync(join(root, name), 'utf8');
  return { root, write, read, run, remove: () => rmSync(root, { recursive: true }) };
}

/** Runs the installed command's `lint`, `dump` and `check` on the official filesystem server. */
export function expectWorkingCommand({ root, run, read }) {
  const forecall = (...args) => run(join(root, 'node_modules/.bin/forecall'), ...args);
  const server = ['--', process.execPath, FILESYSTEM_SERVER, root];

  forecall('dump', '--output', 'dump.json', ...server);
  const names = JSON.parse(read('dump.json')).tools.map(({ name }) => name);
  expect(names).toContain('read_text_file');

  const report = JSON.parse(forecall('lint', '--json', ...server));
  expect(report.tools.map(({ name }) => name)).toEqual(names);

  const check = () => JSON.parse(forecall('check', '--format', 'json', ...server)).status;
  expect([check(), check()]).toEqual(['pinned', 'unchanged']);
}
