// Keeps a legacy session's notification stream open. The SDK would give up after two tries.
import { setTimeout as sleep } from 'node:timers/promises';
import type { StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { HttpStatusError } from './http-errors.js';
import type { SdkTransport } from './sdk-transport.js';

const MIN_DELAY_MS = 500;
const MAX_DELAY_MS = 15_000;
/** How a server that has no such stream answers. A 200 here is some other kind of content. */
const NO_STREAM_STATUSES = [200, 400, 404, 405];

export interface NotificationStreamOptions {
  /** A transport in the current session. `onRetry` takes the delay that the server asks for. */
  createTransport(onRetry: (ms: number) => void): SdkTransport<StreamableHTTPClientTransport>;
  /** The stream is open again, after a gap. */
  onReconnected(): void;
  onSessionExpired(): void;
}

/** Runs until `signal` aborts, or the server turns out to have no stream. */
export async function keepListening(
  options: NotificationStreamOptions,
  signal: AbortSignal,
): Promise<void> {
  let lastEventId = '';
  let hasOpened = false;
  let failures = 0;
  let delay = MIN_DELAY_MS;
  for (let isFirst = true; !signal.aborted; isFirst = false) {
    const { transport, interceptor, streamEnd } = options.createTransport((ms) => {
      delay = Math.max(ms, MIN_DELAY_MS);
    });
    const close = () => void transport.close();
    signal.addEventListener('abort', close);
    try {
      await interceptor.listen(transport, lastEventId, (id) => {
        lastEventId = id;
      });
      if (!isFirst) options.onReconnected();
      hasOpened = true;
      failures = 0;
      await streamEnd;
    } catch (thrown) {
      const status = thrown instanceof HttpStatusError ? thrown.response.status : 0;
      if (!hasOpened && NO_STREAM_STATUSES.includes(status)) return;
      // The server may have forgotten the event, and not the session.
      if (status === 404 && !lastEventId && !signal.aborted) options.onSessionExpired();
      if (NO_STREAM_STATUSES.includes(status)) lastEventId = '';
      failures++;
    } finally {
      signal.removeEventListener('abort', close);
      close();
    }
    const ms = Math.min(delay * 2 ** failures, MAX_DELAY_MS);
    await sleep(ms, undefined, { signal }).catch(() => {});
  }
}
