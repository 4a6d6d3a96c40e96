// The scanner decides what the guard checks, so it must read every text as `JSON.parse` does.
import { expect, test } from 'vitest';
import {
  indent,
  isObject,
  scanItems,
  scanMembers,
  unambiguousMembers,
} from '../../src/mcp/json-text.js';
import { parseMessage } from '../../src/mcp/jsonrpc.js';

const CASES = 1000;
const SPACES = ['', '', '', ' ', '\t', '\r\n', '\n  '];
const SCALARS = ['0', '-0', '1.0', '-1.5E-7', '2e+3', '9007199254740993', 'true', 'false', 'null'];
const STRING_PIECES = [
  ...['\\"', '\\\\', '\\\\\\"', '\\/', '\\n', '\\u0022', '\\u005c', '\\ud800'],
  ...['{', '}', '[', ']', ',', ':', ' ', 'a', 'é', '😀', '\u2028', '\u007f'],
];
const KEYS = ['"a"', '"\\u0061"', '"A"', '"1"', '""', '"__proto__"'];

/** Valid JSON texts, each with the text of every item or member that it was built from. */
function* documents(seed) {
  const random = (limit) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % limit;
  };
  const pick = (choices) => choices[random(choices.length)];
  const some = (create) => Array.from({ length: random(5) }, create);
  const pad = (text) => pick(SPACES) + text + pick(SPACES);
  const string = () => `"${some(() => pick(STRING_PIECES)).join('')}"`;
  const value = (depth) => {
    const kind = random(depth === 0 ? 2 : 6);
    if (kind < 2) return { text: kind === 0 ? pick(SCALARS) : string(), items: [], members: [] };
    const children = some(() => value(depth - 1));
    if (kind === 2) {
      const items = children.map(({ text }) => text);
      return { text: `[${pad(items.map(pad).join(','))}]`, items, members: [] };
    }
    const keys = children.map(() => (random(2) ? pick(KEYS) : string()));
    const pairs = children.map(({ text }, at) => `${pad(keys[at])}:${pad(text)}`);
    const members = children.map(({ text, members }, at) => ({
      key: JSON.parse(keys[at]),
      text,
      members,
    }));
    return { text: `{${pad(pairs.join(','))}}`, items: [], members };
  };
  for (let count = 0; count < CASES; count++) {
    const document = value(4);
    yield { ...document, text: pad(document.text) };
  }
}

test('members and items have their exact text, and the values that JSON.parse gives', () => {
  const seen = { arrays: 0, duplicates: 0, distinct: 0 };
  for (const { text, items, members } of documents(1)) {
    const [scannedItems, scannedMembers] = [scanItems(text), scanMembers(text, Infinity)];
    expect([scannedItems, scannedMembers], text).toEqual([items, members]);
    const parsed = JSON.parse(text);
    if (Array.isArray(parsed)) {
      seen.arrays++;
      expect(scannedItems.map((item) => JSON.parse(item))).toEqual(parsed);
    } else if (isObject(parsed)) {
      const entries = scanMembers(text).map(({ key, text }) => [key, JSON.parse(text)]);
      expect(Object.entries(Object.fromEntries(entries)), text).toEqual(Object.entries(parsed));
      const hasDuplicates = Object.keys(parsed).length < members.length;
      seen[hasDuplicates ? 'duplicates' : 'distinct']++;
      expect(unambiguousMembers(scannedMembers, []) === undefined, text).toBe(hasDuplicates);
    }
  }
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(20);
});

test('indenting changes only white space, and lays it out as JSON.stringify does', () => {
  const options = { maxDepth: 128, maxBytes: Infinity, rewrite: (text) => text };
  const withoutSpace = (text) => text.replace(/[ \t\r\n]/g, '');
  for (const { text } of documents(2)) {
    const parsed = JSON.parse(text);
    const indented = indent(text, options);
    expect(JSON.stringify(JSON.parse(indented)), text).toBe(JSON.stringify(parsed));
    expect(withoutSpace(indented)).toBe(withoutSpace(text));
    expect(indent(JSON.stringify(parsed), options)).toBe(`${JSON.stringify(parsed, null, 2)}\n`);
  }
});

test('a line is called JSON exactly when JSON.parse accepts it', () => {
  const isJson = (text) => {
    try {
      JSON.parse(text);
      return true;
    } catch {
      return false;
    }
  };
  for (const { text } of documents(3)) {
    for (const line of [text, text.slice(1), text.slice(0, -1)].map((part) => part.trim())) {
      if (line) expect(parseMessage(line).reason !== 'not_json', line).toBe(isJson(line));
    }
  }
});

test('deep nesting does not overflow the stack', () => {
  const deep = `${'{"a":['.repeat(100_000)}${']}'.repeat(100_000)}`;
  expect(scanItems(`[${deep},1]`)).toEqual([deep, '1']);
  expect(scanMembers(`{"deep":${deep}}`, 2)[0].text).toBe(deep);
});
