import { once } from 'node:events';
import { copyFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createSiteServer } from '../../npm/src/cli/site-server.js';
import { forecall, ROOT, tempFile } from '../../npm/test/support/forecall.js';
import { cliReport, describePage, download, example, pick, SITE, serve } from './support.js';

describePage('hosting the page', (open) => {
  const expectToWork = async (page) => {
    await pick(page, example('poor'));
    expect(await download(page)).toEqual(cliReport(example('poor')));
  };

  test.each(['/', '/tools/forecall/'])(
    'at %s, it reloads offline after one visit',
    async (path) => {
      const core = join(ROOT, 'dist/forecall.wasm');
      const server = createSiteServer(SITE, core).prependListener('request', (request) => {
        request.url = request.url.startsWith(path)
          ? request.url.slice(path.length - 1)
          : '/outside';
      });
      await once(server.listen(0, '127.0.0.1'), 'listening');
      onTestFinished(() => server.close());
      const page = await open({ url: `http://127.0.0.1:${server.address().port}${path}` });
      await expectToWork(page);
      await page.evaluate(() => navigator.serviceWorker.ready);

      server.close().closeAllConnections();
      await page.context().setOffline(true);
      await page.reload();
      await expectToWork(page);
    },
  );

  test('the one file works alone, from disk, with the network off', async () => {
    const file = tempFile('', 'forecall.html');
    copyFileSync(join(SITE, 'forecall.html'), file);
    const url = pathToFileURL(file).href;
    const seen = [];
    const before = (context) => {
      context.on('request', (request) => seen.push(request.url()));
      context.on('console', (message) => message.type() === 'error' && seen.push(message.text()));
    };
    await expectToWork(await open({ url, before, offline: true }));
    expect(seen.filter((address) => !/^(blob|data):/.test(address))).toEqual([url]);
  });

  test('a core that cannot be fetched is an error, not a wait', async () => {
    const before = (context) =>
      context.route('**/*.wasm', (route) => route.fulfill({ status: 404 }));
    const page = await open({ before, serviceWorkers: 'block' });
    await pick(page, example('poor'));
    expect(await page.getByRole('alert').innerText()).toContain('HTTP 404');
  });
});

describe('forecall web', () => {
  const start = async () => {
    const server = await serve();
    onTestFinished(server.stop);
    return new URL(server.url);
  };

  test('serves the page on loopback, and nothing else', async () => {
    const url = await start();
    expect(url.hostname).toBe('127.0.0.1');
    expect(await (await fetch(`${url}?a=b`)).text()).toContain('<title>Forecall</title>');
    expect((await fetch(url, { method: 'POST' })).status).toBe(405);
    const [response] = await once(get(url, { path: '/../index.html' }), 'response');
    expect(response.resume().statusCode).toBe(404);
  });

  test('says what to do about a port that is taken, or is no port', async () => {
    const { port } = await start();
    expect(forecall(['web', '--port', port])).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(`Port ${port} is in use`),
    });
    expect(forecall(['web', '--port', '65536'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('from 0 to 65535'),
    });
  });
});
