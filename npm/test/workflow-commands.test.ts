import { expect, test } from 'vitest';
import { wrap } from '../src/emit/layout.js';
import { toJson } from '../src/text/escape.js';
import { escapeWorkflowCommands, workflowCommandEscaper } from '../src/text/workflow-commands.js';
import { ADD, pinning, tool } from './baseline/support.js';
import { HELLO, jsonLines } from './guard/support.js';
import { tempFile } from './support/forecall.js';

const NAMES = ['::error::FORGED', '\u3000::error::FORGED', 'a ##[error]FORGED'];
/** Wherever a line is wrapped, one of these starts the next. */
const HOSTILE = NAMES.map((name) => tool(name, '::error::FORGED ##[error]FORGED '.repeat(20)));

/** The lines that GitHub's runner would obey, other than our own annotations. */
const forged = (log) =>
  log
    .split(/[\r\n]/)
    .filter((line) => !/^::(error|warning|notice) (file|title)=/.test(line))
    .filter((line) => line.trimStart().startsWith('::') || line.includes('##['));

test('only a marker is escaped', () => {
  const plain = 'std::vector [::1] ## Heading #[derive]\n: :';
  expect(escapeWorkflowCommands(plain)).toBe(plain);
  expect(escapeWorkflowCommands('a\r :::b ###[c')).toBe('a\r :\\u003a:b ###\\u005bc');
});

test('a line break makes no marker', () => {
  expect(wrap('see ::error::', 4)).toEqual(['see', ':\\u003aerror::']);
});

test('JSON keeps its value', () => {
  const value = { '##[a]': ['\\##[', '\n::b::', { '##': [] }] };
  expect([forged(toJson(value)), JSON.parse(toJson(value))]).toEqual([[], value]);
});

test('a marker is found however the stream is cut, and whatever line comes between', () => {
  const text = '::a::\n \t::b::\rc ##[d] :::e #::f';
  for (let first = 0; first <= text.length; first++) {
    for (let second = first; second <= text.length; second++) {
      const pieces = [text.slice(0, first), text.slice(first, second), text.slice(second)];
      const [a, b, c] = pieces.map(workflowCommandEscaper());
      expect(forged([a + b + c, b + c, c].join('\n'))).toEqual([]);
      expect((a + b + c).replaceAll('\\u003a', ':').replaceAll('\\u005b', '[')).toBe(text);
    }
  }
});

test.for(['text', 'json', 'markdown', 'github', 'sarif'])('no command in %s', (format) => {
  const folder = pinning([ADD], { 'old.json': [ADD], 'new.json': HOSTILE });
  folder.baseline();
  folder.serve([...HOSTILE, { ...ADD, description: HOSTILE[0].description }]);
  const flags = [`--format=${format}`];
  const runs = [folder.run(['lint', ...flags, 'new.json']), folder.text(flags)];
  if (format !== 'sarif') runs.push(folder.run(['diff', ...flags, 'old.json', 'server.json']));
  for (const { stdout, stderr } of runs) {
    expect(stdout).toContain('FORGED');
    expect(forged(stdout + stderr)).toEqual([]);
  }
});

test('a dump on stdout has no command, and the same values', () => {
  const folder = pinning(HOSTILE);
  const { stdout } = folder.run(['dump', '--', ...folder.command()]);
  expect([forged(stdout), JSON.parse(stdout).tools]).toEqual([[], HOSTILE]);
});

test.for(['dump', 'guard'])("%s relays a server's stderr without a command", (verb) => {
  const script = String.raw`printf ' ::error::FORGED\n#%s\n' '#[error]FORGED' >&2; exit 3`;
  // In a file, since an argument that a server repeats is hidden.
  const { stderr } = pinning().run([verb, '--', 'sh', tempFile(script, 'server.sh')], {
    input: '',
  });
  expect(stderr).toContain('##\\u005berror]FORGED');
  expect(forged(stderr)).toEqual([]);
});

test("in a GitHub job, the guard's stdout has no command", () => {
  const folder = pinning([ADD]);
  const input = [
    { id: 1, method: 'initialize', params: HELLO },
    { id: '##[error]', method: 'ping' },
  ].map((message) => JSON.stringify({ jsonrpc: '2.0', ...message }));
  const options = { input: input.join('\n'), env: { GITHUB_ACTIONS: 'true' } };
  const { stdout } = folder.run(['guard', '--', ...folder.command()], options);
  expect([forged(stdout), jsonLines(stdout).at(-1).id]).toEqual([[], '##[error]']);
});
