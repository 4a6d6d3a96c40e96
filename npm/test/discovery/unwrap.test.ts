import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { unwrap } from '../../src/discovery/unwrap.js';
import { CLAUDE, CURSOR, fates, guarded, machine } from './support.js';

const entry = (line, rest = {}) => {
  const [command, ...args] = line.split(' ');
  return { kind: 'stdio', name: 'notes', command, args, cwd: '/srv', ...rest };
};

test.each([
  'forecall',
  '/usr/local/bin/forecall',
  'npx forecall',
  'npx -y forecall@0.1.0',
  'pnpm exec forecall',
  'cmd /c npx.cmd forecall',
  '/usr/bin/node /opt/forecall/dist/cli.cjs',
  'C:\\node\\node.exe C:\\forecall\\dist\\cli.cjs',
])('%s guard is taken off', (launcher) => {
  const wrapped = entry(`${launcher} guard --label=L --warn-only --env B=2 -- srv --label x`, {
    env: { A: '1' },
  });
  expect(unwrap(wrapped)).toMatchObject({
    target: { command: 'srv', args: ['--label', 'x'], env: { A: '1', B: '2' }, cwd: '/srv' },
    guard: { label: 'L' },
  });
});

test.each([
  'docker run image forecall guard -- srv',
  'ssh host forecall guard -- srv',
  'other guard -- srv',
  'guard',
  'forecall serve',
])('%s is left as it is', (line) => expect(unwrap(entry(line))).toEqual({ target: entry(line) }));

test("without --label the guard's label is its target, and its paths start where it does", () => {
  expect(unwrap(entry('forecall guard --baseline-dir pins -- node server.js')).guard).toMatchObject(
    {
      label: 'node server.js (in /srv)',
      baselineDir: '/srv/pins',
    },
  );
  expect(unwrap(entry('forecall guard -- npx -y pkg')).guard.label).toBe('npx -y pkg');
  expect(
    unwrap(entry('forecall guard --header A:b https://example.com/mcp?token=abc')),
  ).toMatchObject({
    target: { kind: 'url', headers: { a: 'b' } },
    guard: { label: 'https://example.com/mcp?token=***' },
  });
});

test.each(['--nonsense -- srv', 'list.json', '-- forecall guard -- srv'])(
  'guard %s is an error',
  (rest) => {
    expect(() => unwrap(entry(`forecall guard ${rest}`))).toThrow('invalid_guard');
  },
);

test("a guarded server is checked once, under the guard's label and in its store", () => {
  const box = machine();
  box.configure(CLAUDE, { calc: box.entry('a') });
  box.configure(CURSOR, {
    sums: guarded(box.entry('a'), '--label=L'),
    echo: guarded(box.entry('b'), '--label=M', '--baseline-dir=pins'),
  });
  expect([fates(box.check()), box.launches()]).toEqual([{ L: 'pinned', M: 'pinned' }, 2]);
  expect(readdirSync(join(box.root, 'home/pins'))).toHaveLength(1);
  expect(fates(box.json(['servers']))).toEqual({ L: 'pinned', M: 'pinned' });
  const alone = box.json(['check', '--global', '--config', CURSOR, '--server=echo']);
  expect(alone).toMatchObject({ target: 'M', status: 'unchanged' });
});

test("a project's guard cannot take over the pin of the user's server", () => {
  const box = machine();
  box.configure(CURSOR, { calc: box.entry('a') });
  box.configure('.mcp.json', { theirs: guarded(box.entry('b'), '--label=calc') });
  expect(box.json(['baseline', '--all', '--trust-project']).servers).toMatchObject([
    { label: 'calc', status: 'pinned' },
    { error: { code: 'label_taken' } },
  ]);
  expect(
    box.json(['baseline', '--global', '--config=.mcp.json', '--server=theirs']).error.code,
  ).toBe('label_taken');
});
