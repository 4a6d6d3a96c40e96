import { expect, test } from 'vitest';
import { excerpt, shorten, widthOf, wrap } from '../src/emit/layout.js';
import { escapeText } from '../src/text/escape.js';

test.for([
  ['plain "text" \\ 日本語 é 📚', 'plain "text" \\ 日本語 é 📚'],
  ['a\r\n\tb', 'a\\r\\n\\tb'],
  ['\u0007\u001b\u007f\u009b', '\\u{7}\\u{1b}\\u{7f}\\u{9b}'],
  ['\u202e\u2066\u2028', '\\u{202e}\\u{2066}\\u{2028}'],
  ['\u200b\u3164\ufe0f\u{e0041}', '\\u{200b}\\u{3164}\\u{fe0f}\\u{e0041}'],
  ['\ud83d', '\\u{d83d}'],
])('escapes case %#', ([text, shown]) => {
  expect(escapeText(text)).toBe(shown);
});

test('measures in terminal cells', () => {
  expect(['abc', '検索', 'ｶﾅ', 'e\u0301', '📚'].map(widthOf)).toEqual([3, 4, 2, 1, 2]);
});

test('shortens in the middle, never inside a character', () => {
  expect(shorten('list_loans', 10)).toBe('list_loans');
  expect(shorten('list_overdue_loans', 10)).toBe('list_…oans');
  expect(shorten('📚請求書を検索する📚', 9)).toBe('📚請…る📚');
});

test('an excerpt is escaped, and short even if its characters have no width', () => {
  expect(excerpt(`a\n${'-'.repeat(1000)}\u202e`, 18)).toBe('a\\n------…\\u{202e}');
  expect(excerpt('\u0301'.repeat(1000), 10)).toHaveLength(81);
});

test('wraps at spaces, and keeps a long word whole', () => {
  expect(wrap('see some/long/path.json for it', 8)).toEqual([
    'see',
    'some/long/path.json',
    'for it',
  ]);
});

test('wraps Japanese anywhere but before closing or after opening punctuation', () => {
  expect(wrap('説明です。「名前」を書く', 8)).toEqual(['説明で', 'す。「名', '前」を書', 'く']);
});
