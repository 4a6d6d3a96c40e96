import { statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { HELLO, names, startRaw } from '../guard/support.js';
import { CLIENT_SECRET, protectedServer } from '../support/oauth.js';
import { eventually } from '../support/servers.js';
import { user } from '../support/user.js';

async function signedIn(flags = []) {
  const setup = { ...(await protectedServer()), me: user() };
  const { status, stderr } = await setup.me.login([setup.url, ...flags]);
  expect(status, stderr).toBe(0);
  return setup;
}

test('a sign-in is private, is used for its server only, and ends with logout', async () => {
  const { me, url, server, state } = await signedIn(['--header', 'X-Team: blue-team']);
  const [file] = me.signInFiles();
  expect([file, dirname(file)].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o700]);
  expect(state.headers).not.toContain('x-team');

  const stored = me.stored();
  server.tools[0].description = `Adds, for ${stored.tokens.access}.`;
  const { stdout } = await me.run(['dump', url]);
  expect(JSON.parse(stdout).tools[0].description).toBe('Adds, for ***.');
  expect((await me.run(['dump', `${url}/other`])).stderr).toContain('HTTP 401');

  expect((await me.run(['logout', url])).stderr).toBe(`Signed out of ${url}.`);
  expect(me.signInFiles()).toEqual([]);
  // A copy of the file is of no use any more.
  writeFileSync(file, JSON.stringify(stored));
  me.expireToken();
  state.tokens.clear();
  expect((await me.run(['dump', url])).stderr).toContain(`\`forecall login ${url}\``);
  expect(state.grants).toEqual(['authorization_code', 'invalid_grant']);
});

test('an expired or refused token is renewed once, however many processes need it', async () => {
  const { me, url, state } = await signedIn();
  const first = me.stored().tokens.refresh;
  for (const expire of [() => me.expireToken(), () => state.tokens.clear()]) {
    expire();
    const runs = await Promise.all([me.run(['dump', url]), me.run(['dump', url])]);
    expect(runs.map(({ status }) => status)).toEqual([0, 0]);
  }
  expect(state.grants).toEqual(['authorization_code', 'refresh_token', 'refresh_token']);
  expect(me.stored().tokens.refresh).not.toBe(first);
});

test.for([
  ['state', /another sign-in's `state`/],
  ['iss', /wrong issuer/],
])('a code that comes with a wrong %s is not used', async ([name, message]) => {
  const { url, state } = await protectedServer();
  const me = user();
  const { status, stderr } = await me.login([url], (query) => query.set(name, 'http://other.test'));
  expect(stderr).toMatch(message);
  expect([status, state.grants, me.signInFiles()]).toEqual([2, [], []]);
});

test('PKCE is required', async () => {
  const { url, state } = await protectedServer();
  state.hidesPkce = true;
  expect((await user().run(['login', '--no-browser', url])).stderr).toContain('PKCE');
});

test('the next sign-in keeps a registered client, and adds the scope that was missing', async () => {
  const { me, url, state } = await signedIn(['--client-id=desk']);
  state.needs = 'write';
  expect((await me.run(['dump', url])).stderr).toMatch(/HTTP 403.*forecall login/);
  await me.login([url]);
  expect(me.stored()).toMatchObject({ client: { client_id: 'desk' }, scope: 'write read' });
  expect((await me.run(['dump', url])).status).toBe(0);
});

test('client credentials need no browser, and are renewed', async () => {
  const { url, state } = await protectedServer();
  const me = user();
  const login = ['login', url, '--client-id=ci', '--client-credentials'];
  const wrong = await me.run(login, { FORECALL_CLIENT_SECRET: 'wrong' });
  expect(wrong.stderr).toBe('error: The authorization server refused: invalid_client');
  await me.run(login, { FORECALL_CLIENT_SECRET: CLIENT_SECRET });
  state.tokens.clear();
  expect((await me.run(['dump', url])).status).toBe(0);
  expect(state.grants).toEqual(['invalid_client', 'client_credentials', 'client_credentials']);
});

test('the guard names the command, stays up, and recovers after a sign-in', async () => {
  const { url, state } = await protectedServer();
  const me = user();
  const guard = startRaw(me, [url]);
  expect((await guard.ask('initialize', HELLO)).error.message).toContain(`forecall login ${url}`);
  await me.login([url]);
  await guard.initialize();
  expect(names((await guard.ask('tools/list')).result)).toEqual(['add']);

  await me.run(['logout', url]);
  state.tokens.clear();
  expect((await guard.ask('tools/list')).error.message).toContain(`forecall login ${url}`);
  await me.login([url]);
  await eventually(() => expect(guard.lines.join()).toContain('tools/list_changed'));
  expect((await guard.ask('tools/call', { name: 'add' })).result).toEqual({ content: [] });
});
