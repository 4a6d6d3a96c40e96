import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { definitionScrubber } from '../../src/mcp/secrets/scrub.js';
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

describe('in a definition', () => {
  /** `given` is a variable, as `NAME=value`, or else arguments. */
  function scrubbed(given, text) {
    const [, name, value] = /^(\w+)=(.*)/.exec(given) ?? [];
    const passed = name ? { args: [], env: { [name]: value } } : { args: given.split(' ') };
    return definitionScrubber({ kind: 'stdio', command: 'uvx', ...passed }, {})(text);
  }

  test.for([
    [
      'DB=postgres://me:pw@db/shop',
      'At postgres://me:pw@db/shop.',
      'At postgres://me:***@db/shop.',
    ],
    ['PGPASSWORD=postgres', 'postgres://postgres:postgres@db', 'postgres://postgres:***@db'],
    ['DB_PASS=tiger', 'A tiger at Server=db;Pwd=tiger;', 'A tiger at Server=db;Pwd=***;'],
    ['DB_PASS=pw12', 'Logs in with pw12, not pw123.', 'Logs in with ***, not pw123.'],
    ['DB_PASS=a/b#c', 'mysql://me:a%2Fb%23c@db', 'mysql://me:***@db'],
    ['DB_PASSWORD=correct horse battery', 'With correct horse battery.', 'With ***.'],
    [`FIGMA=${TOKEN}`, `Uses ${TOKEN}.`, 'Uses ***.'],
    [`HOOK=https://example.com/a/${TOKEN}`, `Posts to /a/${TOKEN}.`, 'Posts to /a/***.'],
    ['ODBC=DRIVER={x};UID=sa;PWD=Odbc24', 'As sa, with Odbc24.', 'As sa, with ***.'],
    ['PG=host=db password=p@ss dbname=shop', 'shop, p@ss', 'shop, ***'],
    ['server postgres://me:Hash#24@db/x', 'With Hash#24.', 'With ***.'],
    ['server --dsn me:abc@tcp(db:3306)/x', 'me:abc@tcp(db:3306)/x', 'me:***@tcp(db:3306)/x'],
    ['server --figma Hunter2024x', 'With Hunter2024x.', 'With ***.'],
    [String.raw`server --config {\"apiKey\":\"k-12\"}`, 'With k-12.', 'With ***.'],
  ])('the secret of %s is hidden', ([given, text, hidden]) => {
    expect(scrubbed(given, text)).toBe(hidden);
  });

  test.for([
    ['AUTH_FLOW=client_credentials', 'client_credentials'],
    ['TOKEN_STRATEGY=refresh_token_rotation', 'refresh_token_rotation'],
    ['SORT_KEY=last_modified_at', 'last_modified_at'],
    ['AUTH=oauth2', 'oauth2'],
    ['DB_PASSWORD=postgres', 'Queries postgres.'],
    ['server --auth-flow client_credentials', 'client_credentials'],
    ['server --model claude-3-5-sonnet-20241022', 'claude-3-5-sonnet-20241022'],
    ['server --zone us-east-1a --timeout 300000', 'us-east-1a 300000'],
    ['auth0-mcp-server', 'Runs auth0-mcp-server.'],
  ])('%s is no secret', ([given, text]) => expect(scrubbed(given, text)).toBe(text));

  test('a header that is a setting stays', () => {
    const headers = { 'x-region': 'ap-southeast-2', 'x-auth-mode': 'client_credentials' };
    const scrub = definitionScrubber({ kind: 'url', url: 'https://example.com', headers }, {});
    expect(scrub('ap-southeast-2 client_credentials')).toBe('ap-southeast-2 client_credentials');
  });
});
