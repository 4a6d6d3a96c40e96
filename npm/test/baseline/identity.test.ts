import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { split } from 'shlex';
import { describe, expect, test } from 'vitest';
import { project } from '../support/project.js';
import { fakeRunners, HANDSHAKE } from './runners.js';
import { ADD, STORE, tool } from './support.js';

const CHANGED = [tool('add', 'Adds two numbers and rounds the sum.')];

function repository() {
  const folder = project({ 'list.json': [ADD], '.git': '', 'src/notes.md': '' });
  const env = fakeRunners(folder);
  const run = (line, cwd = '.') => folder.run(split(line), { env, cwd, input: HANDSHAKE });
  const check = (target, cwd = '.') => {
    const { status, stdout } = run(`check --format=json ${target}`, cwd);
    return { exit: status, ...JSON.parse(stdout) };
  };
  const approve = ({ approveCommand }) => folder.run([...split(approveCommand).slice(1), '--yes']);
  return { ...folder, run, check, approve, change: () => folder.write('list.json', CHANGED) };
}

test('a new version meets the old pin until it is approved', () => {
  const box = repository();
  const { serverId } = box.check('-- npx -y pkg@1.2');
  box.change();
  const upgraded = box.check('-- npx -y pkg@1.3');
  expect(upgraded).toMatchObject({ exit: 1, serverId, target: 'npx -y pkg@1.2' });
  expect(box.approve(upgraded).status).toBe(0);
  expect(box.check('-- npx -y pkg@1.3')).toMatchObject({ exit: 0, serverId });
});

test('the guard withholds what a new version changed', () => {
  const box = repository();
  expect(box.run('guard -- uvx pkg==1.2').stdout).toContain('Adds two numbers.');
  box.change();
  expect(box.run('guard -- uvx pkg==1.3').stdout).toMatch(/^(?!.*rounds).*"id":2/s);
});

test('a damaged or deleted baseline does not make a new version a first contact', () => {
  const box = repository();
  const { baselineFile } = box.check('-- npx -y pkg@1.2');
  box.change();
  box.check('-- npx -y pkg@1.2');
  box.write(baselineFile, '<<<<<<< HEAD');
  expect(box.check('-- npx -y pkg@1.3').exit).toBe(2);
  rmSync(join(box.root, baselineFile));
  expect(box.check('-- npx -y pkg@1.3').exit).toBe(2);
});

test("a subfolder uses the repository's store, and none from above its root", () => {
  const box = repository();
  box.check('list.json');
  box.check('-- bin/notes-server');
  box.change();
  expect(box.check('../list.json', 'src')).toMatchObject({ exit: 1, target: 'list.json' });
  const live = box.check('-- ../bin/notes-server', 'src');
  expect(live).toMatchObject({ exit: 1, target: 'bin/notes-server' });
  expect(existsSync(join(box.root, 'src/.forecall'))).toBe(false);
  box.write('src/.git', '');
  expect(box.check('../list.json', 'src').isNewBaseline).toBe(true);
});

test('a first contact names a similar baseline', () => {
  const box = repository();
  box.check('-- npx -y notes-server');
  expect(box.check('-- npx -y note-server').similarLabel).toBe('npx -y notes-server');
});

describe('with the default labels of 0.1.0', () => {
  function released() {
    const box = repository();
    const fixtures = join(import.meta.dirname, 'fixtures/released-labels');
    cpSync(join(fixtures, 'project'), join(box.root, STORE), { recursive: true });
    return box;
  }

  test.each([
    ['npx -y pkg@1.2 --port 8080', 'npx -y pkg@1.3 --port 8080'],
    ['notes-server --token abc', 'notes-server --token xyz'],
    ['docker run -i auth-server:1.2', 'docker run -i auth-server:1.3'],
  ])('%s finds its baseline, and so does %s', (same, edited) => {
    const box = released();
    expect(box.check(`-- ${same}`).status).toBe('unchanged');
    box.change();
    expect(box.check(`-- ${edited}`).status).toBe('changed');
  });

  test('servers that differ in a word that is now hidden keep a baseline each', () => {
    const box = released();
    const [one, two] = ['one', 'two'].map((name) => box.check(`-- notes-server --db ${name}`));
    expect([one.status, two.status]).toEqual(['unchanged', 'changed']);
  });

  test('a secret in a label is not printed again', () => {
    const box = released();
    box.change();
    const target = '-- notes-server -p hunter2';
    const report = box.check(target);
    expect(report).toMatchObject({ status: 'changed', target: 'notes-server -p ***' });
    const printed = [
      report,
      box.run(`guard --baseline-dir=${STORE} ${target}`),
      box.run(`check ${target}`),
      box.run(`check --format=sarif ${target}`),
      box.run('list-baselines'),
      box.run(`approve --yes '${report.target}'`),
    ];
    expect(JSON.stringify(printed)).not.toContain('hunter2');
    const rotated = box.check('-- notes-server -p rotated');
    expect(rotated).toMatchObject({ status: 'unchanged', serverId: report.serverId });
  });

  test('a baseline that hides its package is compared with, and not replaced', () => {
    const box = released();
    expect(box.check('-- uvx fetch').isNewBaseline).toBe(true);
    box.change();
    const other = box.check('-- uvx 1password-mcp');
    expect([other.status, box.approve(other).status]).toEqual(['changed', 0]);
    box.write('list.json', [ADD]);
    expect(box.check('-- uvx auth0-mcp-server').status).toBe('unchanged');
  });
});
