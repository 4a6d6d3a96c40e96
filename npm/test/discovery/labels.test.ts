import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { fakeRunners, HANDSHAKE } from '../baseline/runners.js';
import { ADD, tool } from '../baseline/support.js';
import { CLAUDE, CURSOR, DATA, fates, guarded, machine } from './support.js';

const npx = (spec, ...args) => ({ command: 'npx', args: ['-y', spec, ...args] });

function configured() {
  const box = machine();
  const env = fakeRunners(box);
  box.write('list.json', [ADD]);
  return {
    ...box,
    fates: (...flags) => fates(box.json(['check', ...flags], { env })),
    change: () => box.write('list.json', [tool('add', 'Subtracts.')]),
  };
}

test.each([
  ['moved and upgraded', CLAUDE, { db: npx('db@2') }],
  ['moved, and given another package', CLAUDE, { db: npx('fork') }],
  ['renamed, moved and upgraded', CLAUDE, { sql: npx('db@2') }],
  ['renamed and edited', CURSOR, { sql: { ...npx('db@2', '--key=new'), env: { A: '1' } } }],
])('an entry that is %s keeps its label', (_, file, servers) => {
  const box = configured();
  box.configure(CURSOR, { db: npx('db@1') });
  box.fates('--all');
  box.change();
  box.configure(CURSOR, {});
  box.configure(file, { ...servers, notes: npx('notes') });
  expect(box.fates('--all')).toEqual({ db: 'changed', notes: 'pinned' });
});

test('an edited twin meets the shared pin, and approving it leaves the other alone', () => {
  const box = machine();
  for (const file of [CURSOR, CLAUDE]) box.configure(file, { db: box.entry('a') });
  box.check();
  box.configure(CURSOR, { db: box.entry('b') });
  expect(fates(box.check())).toEqual({ db: 'unchanged', 'db (Cursor)': 'changed' });
  expect(box.run(['approve', 'db (Cursor)', '--global', '--yes']).status).toBe(0);
  expect(fates(box.check())).toEqual({ db: 'unchanged', 'db (Cursor)': 'unchanged' });
});

test('a second entry for another version meets the pin, and one with other variables does not', () => {
  const box = configured();
  box.configure(CURSOR, { db: npx('db@1') });
  box.fates('--all');
  box.change();
  box.configure(CLAUDE, { next: npx('db@2'), work: { ...npx('db@1'), env: { A: '1' } } });
  expect(box.fates('--all')).toEqual({ db: 'changed', next: 'changed', work: 'pinned' });
});

test('a guard without a label meets its pin after an upgrade', () => {
  const box = configured();
  box.configure(CURSOR, { db: guarded(npx('db@1')) });
  box.fates('--all');
  box.change();
  box.configure(CURSOR, { db: guarded(npx('db@2')) });
  expect(box.fates('--all')).toEqual({ 'npx -y db@2': 'changed' });
});

test('the guard meets the pin of an entry that was renamed and upgraded', () => {
  const box = configured();
  const env = fakeRunners(box);
  const guard = (name) =>
    box.run(['guard', '--config=mcp.json', `--server=${name}`], { env, input: HANDSHAKE }).stdout;
  box.configure('mcp.json', { db: npx('db@1') });
  expect(guard('db')).toContain('Adds two');
  box.change();
  box.configure('mcp.json', { sql: npx('db@2') });
  expect(guard('sql')).toMatch(/^(?!.*Subtracts).*"id":2/s);
});

test('an entry that is wrapped by hand meets its pin in the guard', () => {
  const box = configured();
  box.configure(CURSOR, { db: npx('db@1') });
  box.fates('--all');
  box.change();
  const entry = guarded(npx('db@2'));
  box.configure(CURSOR, { db: entry });
  const { stdout } = box.run(entry.args.slice(1), { env: fakeRunners(box), input: HANDSHAKE });
  expect(stdout).toMatch(/^(?!.*Subtracts).*"id":2/s);
});

test("a trusted project's entry keeps its label when it moves to another client", () => {
  const box = configured();
  box.configure('.mcp.json', { db: npx('db@1') });
  box.fates('--all', '--trust-project');
  box.change();
  box.configure('.mcp.json', {});
  box.configure('.cursor/mcp.json', { sql: npx('db@2') });
  expect(box.fates('--all', '--trust-project')).toEqual({ db: 'changed' });
});

test('the machine.json of 0.1.0 keeps its labels through a rename, or a move and an edit', () => {
  const box = configured();
  const fixture = join(import.meta.dirname, '../baseline/fixtures/released-labels/user');
  cpSync(fixture, join(box.root, DATA), { recursive: true });
  box.change();
  box.configure(CLAUDE, { renamed: { command: 'notes-server', cwd: '/' }, db: npx('db@2') });
  expect(box.fates('--all')).toEqual({ notes: 'changed', db: 'changed' });
});

describe("in a project's store", () => {
  test('a renamed and upgraded entry meets its pin on another machine', () => {
    const box = configured();
    box.configure('mcp.json', { db: { ...npx('db@1', 'hunter2'), env: { KEY: 'hunter2' } } });
    box.fates('--config=mcp.json');
    expect(box.read('.forecall/baselines/configs/entries.json')).not.toContain('hunter2');
    rmSync(join(box.root, 'home'), { recursive: true, force: true });
    box.change();
    box.configure('mcp.json', { sql: npx('db@2', 'rotated'), notes: npx('notes') });
    expect(box.fates('--config=mcp.json')).toEqual({ sql: 'changed', notes: 'pinned' });
    expect(box.run(['approve', 'sql', '--yes']).status).toBe(0);
    expect(box.fates('--config=mcp.json').sql).toBe('unchanged');
  });

  test('nothing is recorded while nothing is pinned', () => {
    const box = configured();
    box.configure('mcp.json', { db: npx('db@1') });
    box.fates('--config=mcp.json', '--no-auto-baseline');
    expect(existsSync(join(box.root, '.forecall'))).toBe(false);
  });
});

describe.each([
  ["the user's store", ['--all'], ['--global']],
  ["a project's store", [`--config=${CURSOR}`], []],
])('in %s', (_, asEntries, scope) => {
  function setUp() {
    const box = configured();
    const env = fakeRunners(box);
    box.configure(CURSOR, { db: npx('db@2'), notes: npx('notes') });
    const typed = (...words) =>
      JSON.parse(
        box.run(['check', '--format=json', ...scope, '--', 'npx', ...words], { env }).stdout,
      );
    const approve = (label) => box.run(['approve', label, ...scope, '--yes']).status;
    return { ...box, typed, approve };
  }

  test('an entry meets the pin of its command, and its approval leaves that pin alone', () => {
    const box = setUp();
    expect(box.typed('db@2').status).toBe('pinned');
    box.change();
    expect(box.fates(...asEntries)).toEqual({ db: 'changed', notes: 'pinned' });
    expect(box.approve('db')).toBe(0);
    expect([box.fates(...asEntries).db, box.typed('db@2').status]).toEqual([
      'unchanged',
      'changed',
    ]);
  });

  test('a command meets the pin of its entry, unless it has other flags', () => {
    const box = setUp();
    box.fates(...asEntries);
    box.change();
    const changed = box.typed('db@3');
    expect([changed.status, box.typed('db@2', '--admin').status]).toEqual(['changed', 'pinned']);
    expect(box.approve(changed.target)).toBe(0);
    expect([box.typed('db@3').status, box.fates(...asEntries).db]).toEqual([
      'unchanged',
      'changed',
    ]);
  });
});
