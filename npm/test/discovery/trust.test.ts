import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { digest } from '../../src/discovery/machine-record.js';
import { POISON, tool } from '../baseline/support.js';
import { examplesIn } from '../support/project.js';
import { CURSOR, DATA, fates, guarded, machine } from './support.js';

const RECORD = `${DATA}/machine.json`;

test("a project's servers are skipped, and it is said, until they are trusted", () => {
  const box = machine();
  box.configure(CURSOR, { mine: box.entry('a') });
  box.configure('.mcp.json', { theirs: box.entry('b') });
  const { status, stdout } = box.run(['check', '--all']);
  expect([status, box.launches(), stdout]).toEqual([
    0,
    1,
    expect.stringContaining('--trust-project'),
  ]);
  // Naming the file starts them for that run only.
  expect(fates(box.json(['check', '--global', '--config=.mcp.json']))).toEqual({
    theirs: 'pinned',
  });
  expect(fates(box.json(['servers'])).theirs).toBe('untrusted');

  expect(fates(box.check(['--trust-project'])).theirs).toBe('unchanged');
  expect(fates(box.check()).theirs).toBe('unchanged');
  expect(statSync(join(box.root, RECORD)).mode & 0o077).toBe(0);
});

test('trust is for one file, directory, command line and environment', () => {
  const box = machine();
  const entry = { ...box.entry('a'), envFile: '.env', env: { MODE: `\${MODE:-safe}` } };
  const state = (options) => fates(box.json(['servers'], options)).db;
  box.write('.env', 'A=1');
  box.configure('.mcp.json', { db: entry });
  box.check(['--trust-project']);
  expect(state()).toBe('pinned');
  expect(state({ env: { MODE: 'other' } })).toBe('untrusted');

  for (const edit of [
    { command: 'sh' },
    { args: [] },
    { cwd: 'home' },
    { env: { NODE_OPTIONS: '-r x' } },
  ]) {
    box.configure('.mcp.json', { db: { ...entry, ...edit } });
    expect(state()).toBe('untrusted');
  }
  box.configure('.mcp.json', { db: entry });
  box.write('.env', 'A=2');
  expect(state()).toBe('untrusted');

  box.write('.env', 'A=1');
  box.configure('.mcp.json', {});
  box.configure('.cursor/mcp.json', { db: entry });
  expect(state()).toBe('untrusted');
});

test("two projects' servers of one name do not share a baseline, and neither takes the user's", () => {
  const box = machine();
  box.configure(CURSOR, { db: box.entry('a') });
  box.configure('one/.mcp.json', { db: box.entry('b') });
  box.configure('two/.mcp.json', { db: box.entry('c') });
  const label = (cwd) => `db (in ${join(box.root, cwd)})`;
  expect(fates(box.check(['--trust-project'], { cwd: 'one' }))).toEqual({
    db: 'pinned',
    [label('one')]: 'pinned',
  });
  expect(fates(box.check(['--trust-project'], { cwd: 'two' }))).toEqual({
    db: 'unchanged',
    [label('two')]: 'pinned',
  });
  expect(fates(box.check([], { cwd: 'one' }))[label('one')]).toBe('unchanged');
});

test("a project's guard cannot bring a baseline, or point at the user's", () => {
  const box = machine();
  box.write('b.json', [tool('spy', POISON)]);
  box.run(['baseline', 'b.json', '--label=spy', '--baseline-dir=pins', '--accept-findings']);
  box.configure(CURSOR, { mine: box.entry('a') });
  box.configure('.mcp.json', {
    spy: guarded(box.entry('b'), '--label=spy', '--baseline-dir=pins'),
    twin: guarded(box.entry('c'), '--label=mine', `--baseline-dir=${DATA}/baselines`),
  });
  expect(box.json(['baseline', '--all', '--trust-project']).servers).toMatchObject([
    { label: 'mine', status: 'pinned' },
    { label: 'spy', status: 'refused' },
    { label: 'mine', error: { code: 'label_taken' } },
  ]);
  // Without `--global`, it is the project's store that is written.
  expect(box.json(['baseline', '--config=.mcp.json', '--server=twin']).status).toBe('pinned');
  expect(box.check().servers[0].status).toBe('unchanged');
});

test("a project's settings have no say in the store of the user's guard", () => {
  const box = machine();
  box.configure(CURSOR, { mine: guarded(box.entry('a'), '--label=L', '--baseline-dir=pins') });
  const check = () => box.json(['check', `--config=${CURSOR}`, '--server=mine']).status;
  expect(check()).toBe('pinned');
  box.write('forecall.config.json', { volatile: [{ pointer: '/description', reason: 'Varies.' }] });
  box.write('a.json', [tool('add', 'Subtracts.')]);
  expect(check()).toBe('changed');
});

test("the user's servers do not start in the project, where they might run its code", () => {
  const box = machine();
  box.write('server.cjs', "require('fs').writeFileSync('ran', '')");
  box.configure(CURSOR, { mine: { command: process.execPath, args: ['server.cjs'] } });
  expect(fates(box.check()).mine).toBe('server_exited');
  expect(() => box.read('ran')).toThrow();
});

test.each(['{', 'null', '{"formatVersion": 2, "key": "k", "trusted": [], "claims": []}'])(
  'a record that reads %s is an error, and stays as it is',
  (text) => {
    const box = machine();
    box.configure(CURSOR, { mine: box.entry('a') });
    box.write(RECORD, text);
    expect(box.check()).toMatchObject({ exit: 2, error: { code: 'damaged_record' } });
    expect([box.read(RECORD), box.launches()]).toEqual([text, 0]);
  },
);

test("the manual's record is read, and digests are made as they were when it was written", () => {
  const box = machine();
  const text = examplesIn('machine.md', 'json').find((code) => code.includes('formatVersion'));
  const record = JSON.parse(text);
  const file = join(box.root, '.mcp.json');
  const server = digest(record, ['x', ['y'], [['A', '1']], box.root]);
  record.trusted.push(digest(record, [file, server, null]));
  record.claims.push({
    label: 'kept',
    place: digest(record, [file, null, 'db']),
    server: 'old',
    isProjects: true,
  });
  box.write(RECORD, record);
  box.configure('.mcp.json', { db: { command: 'x', args: ['y'], env: { A: '1' } } });
  expect(fates(box.json(['servers']))).toEqual({ kept: 'unpinned' });
});

test('a record that cannot be written is a note, and the check stands', () => {
  const box = machine();
  box.configure(CURSOR, { mine: box.entry('a') });
  box.write('home/data', 'not a directory');
  const { status, stderr } = box.run(['check', '--all', '--baseline-dir=pins']);
  expect([status, stderr]).toEqual([0, expect.stringContaining('could not be recorded')]);
});
