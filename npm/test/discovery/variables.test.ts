import { afterEach, expect, test, vi } from 'vitest';
import { readEntry } from '../../src/discovery/config/entry.js';

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

function read(platform, fields, overrides = {}) {
  vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
  vi.stubEnv('Notes_Home', 'shell');
  const entry = { name: 'notes', workspace: '.', fields: { command: 'notes', ...fields } };
  return readEntry(entry, overrides);
}

const ARGS = [`\${env:NOTES_HOME}`, `\${notes_home:-default}`];

test("on Windows a variable's name ignores case", () => {
  expect(read('win32', { args: ARGS, env_vars: ['NOTES_HOME'] })).toMatchObject({
    args: ['shell', 'shell'],
    env: { NOTES_HOME: 'shell' },
  });
});

test('on Windows --env replaces a variable that is spelled otherwise', () => {
  const { args } = read('win32', { args: ARGS }, { env: { notes_HOME: 'flag' } });
  expect(args).toEqual(['flag', 'flag']);
});

test('elsewhere case counts', () => {
  expect(read('linux', { args: ARGS.slice(1) }).args).toEqual(['default']);
  expect(() => read('linux', { args: ARGS })).toThrow();
});
