import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { evalToolsList } from 'forecall';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import schema from '../../../forecall.cases.schema.json' with { type: 'json' };
import { parseCases } from '../../src/eval/cases.js';
import { EXAMPLE, EXAMPLE_TEXT, forecall, tempFile } from '../support/forecall.js';

const CASES = 'examples/cases.yaml';

function search(descriptions: Record<string, string>, request: string, tool: string) {
  const tools = Object.entries(descriptions).map(([name, description]) => ({ name, description }));
  const result = evalToolsList(JSON.stringify(tools), [{ request, tool }], { top: 1 });
  if (!result.ok) throw new Error(result.error.message);
  return { verdict: result.verdict, ...result.report.cases[0]?.search };
}

describe('the search', () => {
  test.each([
    ['Gives the tides of a port.', 'Books a berth in a port.', 'When is the tide in port?'],
    ['Opens GitHub.', 'Opens a file.', 'open github'],
    ['港の天気予報を返します。', '港の係留場所を予約します。', '明日の天気を教えて'],
    ['查询港口的天气预报。', '预订港口的泊位。', '明天的天气怎么样'],
  ])('ranks %s first', (x, y, request) => {
    expect(search({ y, x }, request, 'x')).toMatchObject({ verdict: 'passed', rank: 1 });
  });

  test('says what ranked above a miss, and which words it lacks', () => {
    const tools = { x: 'Gives the tide of a port.', y: 'Books a berth in a port.' };
    expect(search(tools, 'Book a berth in the port', 'x')).toEqual({
      verdict: 'failed',
      rank: 2,
      rankedAbove: ['y'],
      missingWords: ['Book', 'berth'],
    });
    expect(search({ x: '港の予約' }, '港の天気', 'x').missingWords).toEqual(['天気']);
  });

  test('does not find a tool by stop words, or by winning a tie', () => {
    expect(search({ x: 'Gives the tide.' }, 'Feed the cat', 'x').rank).toBeNull();
    expect(search({ x: 'Gives the tide.', y: 'Gives the tide.' }, 'tide', 'x').rank).toBe(2);
  });

  test('refuses a tool that the list lacks, unless the list is the older one', () => {
    expect(evalToolsList(EXAMPLE_TEXT, [{ request: 'a', tool: 'nope' }]).ok).toBe(false);
    const cases = Array(6).fill({ request: 'What have I borrowed?', tool: 'list_loans' });
    expect(evalToolsList(EXAMPLE_TEXT, cases, { base: '[{"name": "loans"}]' })).toMatchObject({
      report: { base: { passRate: 0, improved: 6, regressed: 0, trend: 'better' } },
    });
  });
});

describe('the cases', () => {
  const fitsSchema = new Ajv({ strict: false }).compile(schema);
  const read = (text: string) => parseCases(text, ['search_books'], 'en');
  const GOOD = '- request: a\n  tool: search_books\n';

  test.each([GOOD, GOOD.replaceAll('\n', '\r\n'), '[\n\t{"request": "a", "tool": null}\n]'])(
    'reads %j',
    (text) => {
      expect(read(text)).toMatchObject({ ok: true, cases: [{ request: 'a' }] });
      expect(fitsSchema(parse(text))).toBe(true);
    },
  );

  test.each([
    ['', 1, 'must be a list'],
    [`${GOOD}- request: b`, 3, '`tool` must'],
    [`${GOOD}- request: 1984\n  tool: null`, 3, '`request` must'],
    [`${GOOD}  args: {}`, 3, 'no key `args`'],
    [`${GOOD}  arguments: [1]`, 3, '`arguments` must'],
    [`${GOOD}  before: search_books`, 3, '`before` must'],
    ['- request: a\n  tool: null\n  arguments: { a: 1 }', 3, 'cannot have'],
  ])('refuses %j, as the schema does', (text, line, message) => {
    expect(read(text)).toMatchObject({
      error: { line, message: expect.stringContaining(message) },
    });
    expect(fitsSchema(parse(text))).toBe(false);
  });

  test.each([
    [`${GOOD}- request: a: b`, 3, 'not valid YAML'],
    [`${GOOD}- request:\u00a0b\n  tool: null`, 3, 'no-break space'],
    [`${GOOD}\`\`\``, 3, 'code fence'],
    [`${GOOD}- request: Close issue #12\n  tool: null`, 3, 'as a comment'],
    [`${GOOD}  before:\n    - serch_books`, 4, 'search_books'],
  ])('refuses %j', (text, line, message) => {
    expect(read(text)).toMatchObject({
      error: { line, message: expect.stringContaining(message) },
    });
  });
});

describe('forecall eval', () => {
  const run = (...args: string[]) => forecall(['eval', EXAMPLE, '--cases', CASES, ...args]);

  test('fails on a miss, unless --fail-under allows it', () => {
    const { status, stdout } = run('--json');
    const report = JSON.parse(stdout);
    expect(status).toBe(1);
    expect(report).toMatchObject({ total: 4, passed: 3, skipped: 1 });
    expect(report.cases).toMatchObject(
      [true, true, true, false, null].map((passed) => ({ passed })),
    );
    expect(run('--fail-under', '75').status).toBe(0);
  });

  test.each([
    ['text', '✗ Can I keep it a fortnight longer? → renew_loan'],
    ['markdown', '- `Can I keep it a fortnight longer?` → `renew_loan`'],
    ['github', `::error file=${CASES},line=11,col=1,title=search_miss`],
    ['sarif', '"startLine": 11'],
    ['junit', 'tests="5" failures="1" errors="0" skipped="1"'],
  ])('writes %s', (format, expected) => {
    expect(run('--format', format).stdout).toContain(expected);
  });

  test('--init writes cases that run, and overwrites nothing', () => {
    const existing = tempFile('mine', 'cases.yaml');
    expect(run('--init', '--cases', existing).status).toBe(2);
    expect(readFileSync(existing, 'utf8')).toBe('mine');
    expect(run('--init', '--cases', `${existing}.yml`).status).toBe(0);
    expect(run('--cases', `${existing}.yml`).stdout).toContain('5 of 5 cases');
  });
});
