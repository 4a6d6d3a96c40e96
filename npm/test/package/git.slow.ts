import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { onTestFinished, test } from 'vitest';
import { ROOT } from '../support/forecall.js';
import { consumer, expectWorkingCommand } from './consumer.js';

test('the last commit installs from a git URL, building itself', () => {
  // Sharing the checkout's build folder saves compiling every dependency again.
  const project = consumer({
    CARGO_TARGET_DIR: process.env.CARGO_TARGET_DIR ?? join(ROOT, 'target'),
  });
  onTestFinished(() => {
    project.remove();
    forgetOwnCrates();
  });
  const commit = execFileSync('git', ['rev-parse', 'HEAD'], { cwd: ROOT, encoding: 'utf8' }).trim();
  project.run('npm', 'install', '--no-audit', `git+${pathToFileURL(ROOT)}#${commit}`);
  expectWorkingCommand(project);
});

/** Cargo goes by file times, and would take the clone's build for one of the working tree. */
function forgetOwnCrates() {
  const clean = ['clean', '--quiet', '--release', '-p', 'forecall-core', '-p', 'forecall-wasm'];
  for (const target of [[], ['--target', 'wasm32-unknown-unknown']]) {
    execFileSync('cargo', [...clean, ...target], { cwd: ROOT });
  }
}
