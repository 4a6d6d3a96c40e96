import { join } from 'node:path';
import { expect, test } from 'vitest';
import { forecall, ROOT, tempFile } from '../support/forecall.js';
import { mockUrl, unwrapped } from '../support/servers.js';

const TOKEN = 'q7Zr2Kx9Lm4Vb8Tn1Wc5';
const QUIRKY = [process.execPath, join(ROOT, 'npm/test/support/quirky-server.mjs')];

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
