import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { capture } from '../../src/mcp/capture.js';
import { ROOT } from '../support/forecall.js';
import { launches, mockCommand, mockUrl } from '../support/servers.js';

const stdio = ([command, ...args]) => ({ kind: 'stdio', command, args });
const program = (name, ...args) =>
  stdio([process.execPath, join(ROOT, 'npm/test/support', name), ...args]);
const run = (target, options) => capture(target, { environment: 'minimal', ...options });
const outcome = (result) => (result.ok ? result.era : result.error.code);

describe.for([
  ['both', {}, 'modern'],
  ['legacy', {}, 'legacy'],
  ['modern', {}, 'modern'],
  ['both', { protocol: 'legacy' }, 'legacy'],
  ['both', { protocol: 'modern' }, 'modern'],
  ['modern', { protocol: 'legacy' }, 'unsupported_protocol'],
  ['legacy', { protocol: 'modern' }, 'unsupported_protocol'],
  ['both', { preferredEra: 'legacy' }, 'legacy'],
  ['both', { preferredEra: 'modern' }, 'modern'],
  ['modern', { preferredEra: 'legacy' }, 'modern'],
  ['legacy', { preferredEra: 'modern' }, 'legacy'],
])('a server of era %s, asked with %j, gives %s', ([era, options, expected]) => {
  test('over stdio, in one launch', async () => {
    const { file, pids } = launches();
    const result = await run(stdio(mockCommand(['--era', era, '--pid-file', file])), options);
    expect([outcome(result), pids().length]).toEqual([expected, 1]);
  });

  test('over HTTP', async () => {
    const url = await mockUrl(['--era', era]);
    expect(outcome(await run({ kind: 'url', url }, options))).toBe(expected);
  });
});

test.for([
  ['both', undefined, 'modern'],
  ['both', 'legacy', 'legacy'],
  ['modern', 'legacy', 'modern'],
])("the SDK's stdio server of era %s, preferring %s", async ([era, preferredEra, expected]) => {
  const result = await run(program('sdk-server.mjs', era), { preferredEra });
  expect(result).toMatchObject({ era: expected, toolCount: 1, server: { name: 'clock' } });
  expect(JSON.parse(result.text).instructions).toBe('Tells time.');
});

test.for([
  ['exits-on-probe', 1],
  ['ignores-probe', 1],
  ['accepts-probe', 1],
  ['loses-id', 1],
  ['nameless', 1],
  ['empty-cursor', 2],
  ['no-tools', 0],
])('a legacy server with the quirk %s', async ([quirk, toolCount]) => {
  const result = await run(program('quirky-server.mjs', quirk));
  expect(result).toMatchObject({ ok: true, era: 'legacy', toolCount });
});

test('a reply without an array of tools is not an empty list', async () => {
  expect(outcome(await run(program('quirky-server.mjs', 'not-a-list')))).toBe('invalid_reply');
});

describe('the environment', () => {
  afterEach(() => vi.unstubAllEnvs());

  test.for([
    ['inherit', undefined, 'ours'],
    ['inherit', { SAYS: 'given' }, 'given'],
    ['minimal', undefined, undefined],
    ['minimal', { SAYS: 'given' }, 'given'],
  ])('%s, with %j', async ([environment, env, expected]) => {
    vi.stubEnv('SAYS', 'ours');
    const { text } = await run({ ...program('quirky-server.mjs'), env }, { environment });
    expect(JSON.parse(text).tools[0].description).toBe(expected);
  });
});
