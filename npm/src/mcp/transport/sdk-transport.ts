import {
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type StreamableHTTPClientTransportOptions,
  type Transport,
} from '@modelcontextprotocol/client';
import { FetchInterceptor, type InterceptorOptions } from './fetch.js';

/** One of the SDK's transports, with the `fetch` that it was given. */
export interface SdkTransport<Kind extends Transport = Transport> {
  transport: Kind;
  interceptor: FetchInterceptor;
  /** Resolves when the first of its event streams ends. */
  streamEnd: Promise<void>;
}

export type SdkOptions = Omit<
  InterceptorOptions,
  'onStreamEnd' | 'repliesInResponse' | 'skipStreamAt'
>;

type SessionIdentity = Pick<StreamableHTTPClientTransportOptions, 'sessionId' | 'protocolVersion'>;

const NO_RECONNECTION = {
  maxRetries: 0,
  initialReconnectionDelay: 0,
  maxReconnectionDelay: 0,
  reconnectionDelayGrowFactor: 1,
};

// Each of these follows a redirect, or an SSE endpoint, only within the URL's origin.

export function sseTransport(url: URL, options: SdkOptions): SdkTransport {
  const sse = { ...options, repliesInResponse: false };
  return intercepted(sse, (fetch) => new SSEClientTransport(url, { fetch }));
}

/** Carries requests and replies, and opens no notification stream. */
export function streamableTransport(url: URL, options: SdkOptions): SdkTransport {
  const posts = { ...options, repliesInResponse: true, skipStreamAt: url.href };
  return intercepted(posts, (fetch) => new StreamableHTTPClientTransport(url, { fetch }));
}

/** For opening a session's notification stream once. */
export function listeningTransport(
  url: URL,
  options: SdkOptions,
  { sessionId, protocolVersion }: SessionIdentity,
): SdkTransport<StreamableHTTPClientTransport> {
  const settings = { sessionId, protocolVersion, reconnectionOptions: NO_RECONNECTION };
  return intercepted(
    { ...options, repliesInResponse: true },
    (fetch) => new StreamableHTTPClientTransport(url, { ...settings, fetch }),
  );
}

function intercepted<Kind extends Transport>(
  options: Omit<InterceptorOptions, 'onStreamEnd'>,
  create: (fetch: FetchInterceptor['fetch']) => Kind,
): SdkTransport<Kind> {
  let onStreamEnd = () => {};
  const streamEnd = new Promise<void>((resolve) => {
    onStreamEnd = resolve;
  });
  const interceptor = new FetchInterceptor({ ...options, onStreamEnd });
  return { transport: create(interceptor.fetch), interceptor, streamEnd };
}
