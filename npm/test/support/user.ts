import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { BIN } from './forecall.js';
import { project } from './project.js';
import { eventually, unwrapped } from './servers.js';

/** A user with an empty home, whose commands do not block this process. */
export function user(env = {}) {
  const folder = project();
  const start = (args, more = {}) => {
    const options = { cwd: folder.root, env: { ...process.env, ...folder.env, ...env, ...more } };
    const child = spawn(process.execPath, [BIN, ...args], options);
    onTestFinished(() => child.kill());
    let stderr = '';
    child.stderr.on('data', (chunk) => {
      stderr += chunk;
    });
    const done = Promise.all([text(child.stdout), once(child, 'close')]).then(
      ([stdout, [status]]) => ({ status, stdout, stderr: unwrapped(stderr) }),
    );
    return { done, stderr: () => stderr };
  };
  const signInFiles = () =>
    readdirSync(folder.root, { recursive: true })
      .filter((path) => /sign-ins.*json$/.test(path))
      .map((path) => join(folder.root, path));
  return {
    ...folder,
    signInFiles,
    run: (args, more) => start(args, more).done,
    stored: () => JSON.parse(readFileSync(signInFiles()[0], 'utf8')),
    /** As if the token's lifetime had passed. */
    expireToken() {
      const stored = this.stored();
      stored.tokens.expiresAt = 0;
      writeFileSync(signInFiles()[0], JSON.stringify(stored));
    },
    /** `tamper` may change the query that the browser brings back. */
    async login(args, tamper = (_query) => {}) {
      const { done, stderr } = start(['login', '--no-browser', ...args]);
      await eventually(() => expect(stderr()).toMatch(/^http\S+\n/m));
      const callback = await consent(/^http\S+/m.exec(stderr())[0]);
      tamper(callback.searchParams);
      await fetch(callback);
      return done;
    },
  };
}

/** Fills in the provider's login and consent forms, and gives the address that it redirects to. */
async function consent(address) {
  const cookies = new Map();
  let url = new URL(address);
  let body: URLSearchParams | undefined;
  while (url.pathname !== '/callback') {
    const headers = { cookie: [...cookies.values()].join('; ') };
    const method = body ? 'POST' : 'GET';
    const response = await fetch(url, { method, body, headers, redirect: 'manual' });
    for (const line of response.headers.getSetCookie()) {
      cookies.set(line.split('=')[0], line.split(';')[0]);
    }
    const page = await response.text();
    expect(response.status, page).toBeLessThan(400);
    const prompt = /name="prompt" value="(\w+)"/.exec(page)?.[1];
    body = prompt && new URLSearchParams({ prompt, login: 'me', password: 'any' });
    url = new URL(response.headers.get('location') ?? url, url);
  }
  return url;
}
