import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import * as imported from 'forecall';
import { describe, expect, test } from 'vitest';
import { EXAMPLE_TEXT, ROOT } from './support/forecall.js';

const required = createRequire(import.meta.url)('forecall');

describe.for([
  ['import', imported],
  ['require', required],
])('%s', ([, library]) => {
  const { lintToolsList, parseToolsList } = library;

  test('exports only what is promised', () => {
    expect(Object.keys(library).sort()).toEqual([
      'COMPONENT_MAXIMA',
      'LIMITS',
      'LINT_VERSION',
      'TARGETS',
      'diffToolsLists',
      'lintToSarif',
      'lintToolsList',
      'parseToolsList',
      'rulePages',
    ]);
  });

  test('scores at once, as plain data', () => {
    const { report } = lintToolsList(EXAMPLE_TEXT);
    expect(report).toStrictEqual(JSON.parse(JSON.stringify(report)));
    expect(report.lintVersion).toBe(library.LINT_VERSION);
    const scores = report.tools.map(({ score }) => score);
    expect(scores).toHaveLength(5);
    expect(scores[0]).toBeGreaterThan(scores[4] + 50);
  });

  test('parses tools and instructions, reading null as absent', () => {
    const text = '{"instructions": "Hi.", "tools": [{"name": "a", "description": null}]}';
    expect(parseToolsList(text)).toStrictEqual({
      ok: true,
      tools: [{ name: 'a' }],
      handshake: { instructions: 'Hi.' },
    });
  });

  test.for([
    ['an object', { tools: [] }, undefined, 'not_text'],
    ['bytes', Buffer.from('[]'), undefined, 'not_text'],
    ['nothing', undefined, undefined, 'not_text'],
    ['an empty text', '', undefined, 'invalid_json'],
    ['an unknown language', '[]', { lang: 'xx' }, 'invalid_options'],
    ['a negative limit', '[]', { maxBytes: -1 }, 'invalid_options'],
    ['a text over the limit', `[]${' '.repeat(99)}`, { maxBytes: 10 }, 'input_too_large'],
    ['one behind a BOM', `\ufeff[]${' '.repeat(99)}`, { maxBytes: 10 }, 'input_too_large'],
    ['one over it only in bytes', '["ああああ"]', { maxBytes: 10 }, 'input_too_large'],
  ])('returns an error for %s, and goes on working', ([, text, options, code]) => {
    const refusal = { ok: false, error: { code, message: expect.any(String) } };
    expect(lintToolsList(text, options)).toMatchObject(refusal);
    expect(parseToolsList(text, options)).toMatchObject(refusal);
    expect(lintToolsList('[]').ok).toBe(true);
  });
});

test('an oversized text is not copied into WebAssembly memory', () => {
  const script = `
    const text = ' '.repeat(200e6);
    const { error } = require('forecall').lintToolsList(text, { maxBytes: 1000 });
    console.log(error.code, process.memoryUsage().external < 50e6);`;
  const stdout = execFileSync(process.execPath, ['--input-type=commonjs', '-e', script], {
    cwd: ROOT,
    encoding: 'utf8',
    env: { ...process.env, FORCE_COLOR: undefined },
  });
  expect(stdout).toBe('input_too_large true\n');
});
