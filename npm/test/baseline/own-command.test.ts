import { chmodSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { ownCommand } from '../../src/baseline/own-command.js';
import { project } from '../support/project.js';

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

const SCRIPT = 'npm/node_modules/forecall/dist/cli.cjs';
const PROGRAMS = [SCRIPT, 'node/node', 'node/node.exe', 'npm/forecall.cmd'];
const OTHERS = ['other/forecall', 'other/forecall.cmd'];

describe.skipIf(process.platform === 'win32')('the words that start Forecall', () => {
  test.each([
    ['linux', ['npm', 'node'], ['forecall']],
    ['linux', ['node'], [SCRIPT]],
    ['linux', ['other', 'npm', 'node'], [SCRIPT]],
    ['linux', ['node_modules/.bin', 'node'], [SCRIPT]],
    ['linux', [], [process.execPath, SCRIPT]],
    ['win32', ['node', 'npm'], ['forecall']],
    ['win32', ['node'], ['node', SCRIPT]],
    ['win32', ['other', 'npm', 'node'], ['node', SCRIPT]],
    ['win32', [], [process.execPath, SCRIPT]],
  ])('on %s with %j on PATH', (platform, folders, expected) => {
    const { root, write } = project();
    for (const program of [...PROGRAMS, ...OTHERS]) {
      write(program, '');
      chmodSync(join(root, program), 0o755);
    }
    const script = join(root, SCRIPT);
    for (const folder of ['npm', 'node_modules/.bin']) {
      mkdirSync(join(root, folder), { recursive: true });
      symlinkSync(script, join(root, folder, 'forecall'));
    }
    vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
    const path = folders.map((folder) => join(root, folder));
    vi.stubEnv('PATH', path.join(platform === 'win32' ? ';' : ':'));
    expect(ownCommand(script)).toEqual(expected.map((word) => (word === SCRIPT ? script : word)));
  });
});
