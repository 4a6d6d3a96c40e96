// The loopback address to which the browser brings the authorization code (RFC 8252).
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { signInFailure } from './errors.js';

const HOST = '127.0.0.1';
const PATH = '/callback';
const PAGE_HEADERS = {
  'content-type': 'text/plain; charset=utf-8',
  'cache-control': 'no-store',
  connection: 'close',
};

export interface RedirectListener {
  url: string;
  /** The query of the first request. @throws {Failure} if none comes in time. */
  wait(seconds: number): Promise<URLSearchParams>;
  close(): void;
}

/** `page` is the text that the browser shows. Port 0 is any free one. */
export async function listenForRedirect(port: number, page: string): Promise<RedirectListener> {
  const server = createServer();
  const received = new Promise<URLSearchParams>((resolve) => {
    server.on('request', ({ url = '' }, response) => {
      if (!url.startsWith(`${PATH}?`)) return void response.writeHead(404).end();
      const query = new URLSearchParams(url.slice(PATH.length));
      response.once('close', () => resolve(query));
      response.writeHead(200, PAGE_HEADERS).end(`${page}\n`);
    });
  });
  await once(server.listen(port, HOST), 'listening').catch(({ code }) => {
    throw signInFailure('cannot_listen', code);
  });
  return {
    url: `http://${HOST}:${(server.address() as AddressInfo).port}${PATH}`,
    wait: (seconds) =>
      new Promise((resolve, reject) => {
        setTimeout(() => reject(signInFailure('no_answer')), seconds * 1000).unref();
        void received.then(resolve);
      }),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
