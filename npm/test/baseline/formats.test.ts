import { marked } from 'marked';
import { expect, test } from 'vitest';
import { BIN } from '../support/forecall.js';
import { ANNOTATION, strayMarkup, TRICKY_LIST } from '../support/tricks.js';
import { ADD, BASELINE, POISON, pinning, tool } from './support.js';

test.for(['github', 'markdown'])('check --format %s, as a user sees it', async (format) => {
  const server = pinning();
  server.check();
  server.serve([{ ...ADD, description: POISON }, tool('sum', 'Adds many numbers.')]);
  const { status, stdout } = server.text([`--format=${format}`]);
  expect(status).toBe(1);
  await expect(
    stdout.replaceAll(server.root, 'ROOT').replaceAll(BIN, 'forecall'),
  ).toMatchFileSnapshot(`../snapshots/check-${format}.txt`);
});

test("a live server's change is annotated in its baseline", () => {
  const server = pinning([ADD]);
  server.check();
  server.serve([{ ...ADD, description: 'Adds three numbers.' }]);
  const [, file, line] = server.text(['--format=github']).stdout.match(/file=(.+?),line=(\d+)/);
  expect(file).toBe(BASELINE);
  expect(server.read(file).split('\n')[line - 1]).toContain(ADD.description);
});

test('a failure is reported in the format', () => {
  const { run } = pinning();
  const check = (format) => run(['check', 'gone.json', `--format=${format}`]);
  expect(check('github')).toMatchObject({ status: 2, stdout: expect.stringMatching(/^::error /) });
  expect(check('markdown').stdout).toContain('**error:** gone.json');
});

test("a server's words stay text in a check", () => {
  const server = pinning([ADD]);
  server.check();
  server.serve(TRICKY_LIST.map((each) => ({ ...each, description: `${POISON}\n${each.name}` })));
  expect(strayMarkup(marked(server.text(['--format=markdown']).stdout))).toEqual([]);
  for (const line of server.text(['--format=github']).stdout.trimEnd().split('\n')) {
    expect(line).toMatch(ANNOTATION);
  }
});
