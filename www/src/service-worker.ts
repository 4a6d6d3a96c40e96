// Keeps the page's own files, so that it opens offline. It never sees the input.
export {};

declare const self: ServiceWorkerGlobalScope;
/** The build fills these in. */
declare const FILES: string[];
declare const VERSION: string;

const { scope } = self.registration;
/** Copies of the page under other paths of this origin keep their own caches. */
const PREFIX = `forecall ${scope} `;
const CACHE = PREFIX + VERSION;
const ADDRESSES = ['./', ...FILES].map((file) => new URL(file, scope).href);

self.addEventListener('install', (event) => event.waitUntil(keepFiles()));
self.addEventListener('activate', (event) => event.waitUntil(replaceOlderVersions()));
self.addEventListener('fetch', (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  if (ADDRESSES.includes(address)) event.respondWith(answer(event.request, address));
});

async function keepFiles(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll(ADDRESSES.map((address) => new Request(address, { cache: 'no-cache' })));
  await self.skipWaiting();
}

async function replaceOlderVersions(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** The network comes first, so that a new release's rules apply from the first visit. */
async function answer(request: Request, address: string): Promise<Response> {
  try {
    return await fetch(request);
  } catch {
    return (
      (await caches.match(address, { cacheName: CACHE, ignoreVary: true })) ?? Response.error()
    );
  }
}
