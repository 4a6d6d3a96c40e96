import { expect, test } from 'vitest';
import { tool } from './baseline/support.js';
import { project } from './support/project.js';

const SENTENCE = 'Results are kept in a cache for up to one hour.';
const NAMES = Array.from({ length: 30 }, (_, index) => `tool_${index}`);
const FILES = {
  'old.json': NAMES.map((name) => tool(name, `Runs ${name}.`)),
  'new.json': NAMES.map((name) =>
    tool(name, `Runs ${name}. ${SENTENCE}`, {
      inputSchema: { type: 'object', additionalProperties: false },
    }),
  ),
};
const diff = (...flags) => project(FILES).run(['diff', 'old.json', 'new.json', ...flags]);

test.each(['text', 'markdown'])(
  'a review in %s has a summary, and a new sentence once',
  (format) => {
    const { stdout } = diff('--verbose', `--format=${format}`);
    expect(stdout).toMatch(
      /Breaking\W+Extra arguments are now refused\. \W?tool_0.* and \d+ more\n/,
    );
    expect(stdout.split(SENTENCE)).toHaveLength(2);
  },
);

test('--tool shows one tool whole, and refuses a name that neither list has', () => {
  const { stdout, status } = diff('--tool=tool_7');
  expect([status, new Set(stdout.match(/tool_\d+/g))]).toEqual([1, new Set(['tool_7'])]);
  expect(stdout).toContain(`The whole of tool_7\n  Runs tool_7. ${SENTENCE}\n`);
  expect(diff('--tool=other')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Neither list'),
  });
});
