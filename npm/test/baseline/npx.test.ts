import { spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BIN } from '../support/forecall.js';
import { project } from '../support/project.js';
import { ADD, ECHO } from './support.js';

test.skipIf(process.platform === 'win32')(
  'the command printed under npx runs in a shell that has no forecall',
  () => {
    const { root, env, run, write } = project({ 'list.json': [ADD] });
    run(['check', 'list.json']);
    write('list.json', [ADD, ECHO]);
    mkdirSync(join(root, 'node_modules/.bin'), { recursive: true });
    symlinkSync(BIN, join(root, 'node_modules/.bin/forecall'));
    const shell = (line) =>
      spawnSync(line, { shell: true, cwd: root, env: { ...process.env, ...env } });

    const { approveCommand } = JSON.parse(
      shell('node_modules/.bin/forecall check list.json --json').stdout,
    );
    expect(approveCommand).not.toMatch(/^forecall/);
    expect(shell(`${approveCommand} --yes`).status).toBe(0);
    expect(run(['check', 'list.json']).status).toBe(0);
  },
);
