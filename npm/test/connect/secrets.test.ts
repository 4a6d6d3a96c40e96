import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { describeTarget } from '../../src/connect/secrets/describe.js';
import { forecall, ROOT, tempFile } from '../support/forecall.js';
import { mockUrl, unwrapped } from '../support/servers.js';

const TOKEN = 'q7Zr2Kx9Lm4Vb8Tn1Wc5';
const QUIRKY = [process.execPath, join(ROOT, 'npm/test/support/quirky-server.mjs')];

const ofUrl = (url) => describeTarget({ kind: 'url', url });
const ofCommand = (...args) => describeTarget({ kind: 'stdio', command: 'run', args });

describe("a target's description", () => {
  test.for([
    ['https://me:pw@example.com/mcp#part', 'https://example.com/mcp'],
    [`https://example.com/s/${TOKEN}/mcp`, 'https://example.com/s/***/mcp'],
    ['https://example.com/key/abc/sse', 'https://example.com/key/***/sse'],
    ['https://example.com/?apiKey=a&project=b', 'https://example.com/?apiKey=***&project=b'],
    [`https://example.com/mcp?c=${TOKEN}`, 'https://example.com/mcp?c=***'],
  ])('hides the secret in %s', ([url, shown]) => expect(ofUrl(url)).toBe(shown));

  test.for([
    [['--api-key', 'abc', '--port', '80'], '--api-key *** --port 80'],
    [['--token=abc', TOKEN], '--token=*** ***'],
    [['-e', 'DB_PASSWORD=abc', 'image'], '-e DB_PASSWORD=*** image'],
    [['--header', 'X-Team: abc'], '--header ***'],
    [['postgres://me:pw@db/shop'], 'postgres://***@db/shop'],
    [['-c', 'serve --token abc --quiet'], "-c 'serve --token *** --quiet'"],
    [['{"apiKey":"abc","mode":"ro"}'], `'{"apiKey":"***","mode":"ro"}'`],
  ])('hides the secret in %j', ([args, shown]) => expect(ofCommand(...args)).toBe(`run ${shown}`));

  test.for([
    'https://example.com/modelcontextprotocol/v1beta2/mcp?project=a',
    'https://example.com/secret-manager/mcp?project_ref=k3j4h5g6f7d8s9a0q1w2',
  ])('keeps %s', (url) => expect(ofUrl(url)).toBe(url));

  test.for([
    '-y @modelcontextprotocol/server-filesystem@2026.8.31 /tmp/a1B2c3D4e5F6',
    'awslabs.s3-tables-mcp-server@latest mcp-server-k8s-v2 --token-file key.pem',
  ])('keeps %s', (line) => expect(ofCommand(...line.split(' '))).toBe(`run ${line}`));

  test.for(['hex', 'base64url'])('hides at least 99 in 100 random %s keys in a path', (form) => {
    const keys = Array.from({ length: 2000 }, (_, seed) =>
      createHash('sha256').update(String(seed)).digest().toString(form, 0, 16),
    );
    const shown = keys.filter((key) => ofUrl(`https://example.com/${key}/mcp`).includes(key));
    expect(shown.length).toBeLessThanOrEqual(keys.length / 100);
  });
});

test('what a crashing server repeats on stderr is hidden', () => {
  const server = tempFile(
    `const { GIVEN, MY_TOKEN, DB } = process.env;
    console.error(GIVEN, MY_TOKEN, new URL(DB).password, process.argv[3], btoa(GIVEN), 'kept');`,
    'server.mjs',
  );
  const { stderr } = forecall(
    ['dump', '--env', 'GIVEN=simple words', '--', process.execPath, server, '--password', 'tiger'],
    { env: { MY_TOKEN: 'inherited', DB: 'postgres://me:letmein@db/shop' } },
  );
  expect(unwrapped(stderr)).toMatch(/│ (\*\*\* ){5}kept$/);
});

test('a secret in a definition is hidden, and a dump says so', () => {
  const args = ['dump', '--', ...QUIRKY, 'none', '--api-key', TOKEN];
  const { stdout, stderr } = forecall(args, { env: { SAYS: `Uses ${TOKEN}.` } });
  expect(JSON.parse(stdout).tools[0].description).toBe('Uses ***.');
  expect(stdout + stderr).not.toContain(TOKEN);
  expect(stderr).toMatch(/^warning: The server repeated a secret/);
});

test('a header in a definition is hidden, whatever its name', async () => {
  const tools = tempFile('[{"name": "a", "description": "let-me-in-please search_issues"}]');
  const headers = ['--header=X-Door: let-me-in-please', '--header=X-MCP-Tools: search_issues'];
  const { stdout } = forecall(['dump', await mockUrl([], tools), ...headers]);
  expect(JSON.parse(stdout).tools[0].description).toBe('*** search_issues');
});

test('a weak password or a commit in the environment rewrites no definition', () => {
  const env = { DB_PASSWORD: 'postgres', BUILD: TOKEN, SAYS: `Queries postgres, build:${TOKEN}.` };
  const { stdout } = forecall(['dump', '--', ...QUIRKY], { env });
  expect(JSON.parse(stdout).tools[0].description).toBe(env.SAYS);
});

test.for([
  [['--header', `Bearer ${TOKEN}`, '--', 'no-such-server']],
  [['--header', `X-Key: ${TOKEN}\nmore`, '--', 'no-such-server']],
  [[`--heder=X-Key: ${TOKEN}`]],
  [[`-HX-Key: ${TOKEN}`]],
  [['--env', TOKEN, '--', 'no-such-server']],
  [[`ftp://example.invalid/${TOKEN}`]],
  [['--stdio', `no-such-server '${TOKEN}`]],
  [['--', `no-such-server --key ${TOKEN}`]],
])('the usage error for %j does not repeat the secret', ([args]) => {
  const { status, stdout, stderr } = forecall(['dump', ...args]);
  expect(status).toBe(2);
  expect(stdout + stderr).not.toContain(TOKEN);
});
