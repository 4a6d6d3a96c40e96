import { readdirSync, readFileSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import { extname, join } from 'node:path';

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.txt': 'text/plain; charset=utf-8',
};

/** The path by which the page links to the WebAssembly module. */
const CORE = /(?<=href="\.)\/[^"]+\.wasm/;

/**
 * Serves one flat folder, and `coreFile` in place of the page's copy of the module, which the package leaves out.
 * All is read at the start, so no request's path ever reaches the disk.
 */
export function createSiteServer(folder: string, coreFile: string): Server {
  const files = new Map<string, { type: string; body: Buffer }>();
  for (const name of readdirSync(folder)) {
    const type = TYPES[extname(name)];
    if (type) files.set(`/${name}`, { type, body: readFileSync(join(folder, name)) });
  }
  const corePath = CORE.exec(String(files.get('/index.html')?.body))?.[0];
  if (corePath) files.set(corePath, { type: 'application/wasm', body: readFileSync(coreFile) });

  return createServer(({ method, url = '/' }, response) => {
    const [path = '/'] = url.split('?');
    const file = files.get(path === '/' ? '/index.html' : path);
    if (method !== 'GET' && method !== 'HEAD') {
      response.writeHead(405, { allow: 'GET, HEAD' }).end();
    } else if (!file) {
      response.writeHead(404).end();
    } else {
      response.writeHead(200, {
        'content-type': file.type,
        'cache-control': 'no-cache',
        'x-content-type-options': 'nosniff',
        // The rest of the policy is in the page, where this directive has no effect.
        'content-security-policy': "frame-ancestors 'none'",
      });
      response.end(file.body);
    }
  });
}
