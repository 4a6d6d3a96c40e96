import { marked } from 'marked';
import { expect, test } from 'vitest';
import { EXAMPLE_TEXT } from './support/forecall.js';
import { project } from './support/project.js';
import { ANNOTATION, strayMarkup, TRICKY_LIST } from './support/tricks.js';

const UPGRADE = EXAMPLE_TEXT.replace('"weeks"', '"days"').replace(
  'a public library',
  'a town library',
);

test.for(['github', 'markdown'])('diff --format %s, as a user sees it', async (format) => {
  const { run } = project({ 'new.json': UPGRADE });
  const args = ['diff', 'tools.json', 'new.json', `--format=${format}`];
  const { status, stdout, stderr } = run(args, { env: { FORCE_COLOR: '1' } });
  expect([status, stderr]).toEqual([1, '']);
  await expect(stdout).toMatchFileSnapshot(`snapshots/diff-${format}.txt`);
});

test('a change is annotated on its line of the new file, in any shape', () => {
  const tools = (description) => [
    { name: 'b' },
    { name: 'a', inputSchema: { properties: { 'x/y': { description } } } },
  ];
  for (const shape of [(tools) => tools, (tools) => ({ result: { tools } })]) {
    const { run, read } = project({ 'old.json': tools('Old.'), 'new.json': shape(tools('New.')) });
    const { stdout } = run(['diff', 'old.json', 'new.json', '--format=github']);
    const [, line] = stdout.match(/file=new\.json,line=(\d+)/);
    expect(read('new.json').split('\n')[line - 1]).toContain('"New."');
  }
});

test('a diff that does not fail has no verdict of error', () => {
  const { status, stdout } = project().run(['diff', 'tools.json', 'tools.json', '--format=github']);
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^::notice .*No changes\..*\n$/)]);
});

test('a list that cannot be read is reported in the format', () => {
  const { run } = project({ 'new.json': '[\n{' });
  const diff = (format) => run(['diff', 'tools.json', 'new.json', `--format=${format}`]);
  expect(diff('github')).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(/^::error file=new.json,line=2/),
  });
  expect(diff('markdown')).toMatchObject({
    status: 2,
    stdout: expect.stringContaining('**error:**'),
  });
});

test("a server's words stay text in a diff", () => {
  const changed = TRICKY_LIST.map((tool) => ({ ...tool, description: `\n\`\`\`\n${tool.name}` }));
  const { run } = project({ 'old.json': TRICKY_LIST.slice(2), 'new.json': changed });
  const diff = (format) => run(['diff', 'old.json', 'new.json', `--format=${format}`]).stdout;
  expect(strayMarkup(marked(diff('markdown')))).toEqual([]);
  for (const line of diff('github').trimEnd().split('\n')) expect(line).toMatch(ANNOTATION);
});
