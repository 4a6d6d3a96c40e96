// One life of the guard, from its first line to the end of its server.
import type { CaptureError } from '../mcp/errors.js';
import { LineTooLong, readLines } from '../mcp/lines.js';
import type { Target } from '../mcp/types.js';
import { within } from '../mcp/within.js';
import { escapeWorkflowCommands } from '../text/workflow-commands.js';
import type { Setup } from './checkpoint.js';
import { readMessage } from './message.js';
import { Relay } from './relay.js';
import {
  type Downstream,
  drained,
  linger,
  MAX_LINE_BYTES,
  type Upstream,
} from './upstream/upstream.js';

/** How often the baseline is looked at. Watching would miss a store on a network drive. */
const REVIEW_MS = 500;
/** After the client's last line, for the replies that are still due. */
const LINGER_MS = 5000;
/** After a signal, for the server to end and the client to take what was read. */
const SHUTDOWN_MS = 1000;

/** Why the connection ended, unless the client or a signal ended it. */
export async function runGuard(
  target: Target,
  setup: Setup,
  signal: AbortSignal,
): Promise<CaptureError | undefined> {
  const { stdin, stdout } = process;
  // In a GitHub job, the client may be a script that leaves our stdout to the log.
  const isLogged = Boolean(process.env.GITHUB_ACTIONS);
  const relay = new Relay(
    (message, tool) => upstream.send(message, tool),
    (text) => stdout.write(`${isLogged ? escapeWorkflowCommands(text) : text}\n`),
    setup,
  );
  const client: Downstream = {
    receive: (message) => relay.fromServer(message),
    ready: () => drained(stdout),
  };
  const connect = await connectorFor(target, setup);
  const upstream = connect(client);
  const reviews = setInterval(() => void relay.review(), REVIEW_MS);
  const interrupted = new Promise<undefined>((resolve) => {
    if (signal.aborted) resolve(undefined);
    signal.addEventListener('abort', () => resolve(undefined));
    stdout.once('error', () => resolve(undefined));
  });
  try {
    return await Promise.race([upstream.ended, interrupted, readClient(relay, upstream, client)]);
  } finally {
    clearInterval(reviews);
    stdin.destroy();
    const delivered = upstream.close().then(() => new Promise((done) => stdout.write('', done)));
    await Promise.race([delivered, interrupted.then(() => within(SHUTDOWN_MS, delivered))]);
  }
}

/** Only a URL needs the SDK. */
async function connectorFor(
  target: Target,
  { lang }: Setup,
): Promise<(client: Downstream) => Upstream> {
  if (target.kind === 'url') {
    const { HttpUpstream } = await import('./upstream/http.js');
    return (client) => new HttpUpstream(target, client, lang);
  }
  const { StdioUpstream } = await import('./upstream/stdio.js');
  return (client) => new StdioUpstream(target, client);
}

async function readClient(
  relay: Relay,
  upstream: Upstream,
  client: Downstream,
): Promise<CaptureError | undefined> {
  try {
    for await (const line of readLines(process.stdin, MAX_LINE_BYTES)) {
      const message = readMessage(line);
      if (message) relay.fromClient(message);
      await upstream.ready();
    }
  } catch (thrown) {
    if (thrown instanceof LineTooLong) return { code: 'input_too_large', limit: MAX_LINE_BYTES };
    throw thrown;
  }
  // A server may drop its requests when stdin ends, and ours would be among them.
  await linger(client, LINGER_MS, () => relay.isIdle);
  return undefined;
}
