// Connects the relay to this process's stdio and to the server, and shuts both down.
import type { Readable } from 'node:stream';
import type { CaptureError } from '../mcp/errors.js';
import { drained, waitForReplies } from '../mcp/transport/backpressure.js';
import type { Connection, Receiver } from '../mcp/transport/connection.js';
import { readMessages } from '../mcp/transport/lines.js';
import { loadTransport } from '../mcp/transport/load.js';
import type { Target } from '../mcp/types.js';
import { waitAtMost } from '../mcp/wait.js';
import { escapeWorkflowCommands, workflowCommandEscaper } from '../text/workflow-commands.js';
import type { GuardOptions } from './interceptor.js';
import { Relay } from './relay.js';

/** Twice the largest list, since a result may hold a file. A longer message ends the connection. */
const MAX_MESSAGE_BYTES = 64 << 20;
/** The baseline is polled, because `fs.watch` would miss changes on a network drive. */
const BASELINE_POLL_MS = 500;
/** How long to wait for outstanding replies after the client's last line. */
const LAST_REPLIES_MS = 5000;
/** How long after a signal the server has to exit, and the client to read what is left. */
const SHUTDOWN_MS = 1000;

/** Runs until the connection ends. Returns the reason, unless the client or a signal ended it. */
export async function runGuard(
  target: Target,
  options: GuardOptions,
  signal: AbortSignal,
): Promise<CaptureError | undefined> {
  const { stdin, stdout } = process;
  // In a GitHub job, the client may be a script that leaves our stdout to the job's log.
  const isLogged = Boolean(process.env.GITHUB_ACTIONS);
  const relay = new Relay(
    (message, tool) => server.send(message, tool),
    (text) => stdout.write(`${isLogged ? escapeWorkflowCommands(text) : text}\n`),
    options,
  );
  const client: Receiver = {
    receive: (message) => relay.fromServer(message),
    requestFailed: (request, failure) => relay.requestFailed(request, failure),
    reconnected: () => void relay.reconnected(),
    resend: (request) => relay.resend(request),
    drained: () => drained(stdout),
  };
  const connect = await loadTransport(target);
  // No `quote`: a transport's errors reach the model, so they must hold none of the server's text.
  const server = connect(client, {
    maxBytes: MAX_MESSAGE_BYTES,
    env: process.env,
    readStderr: forwardStderr,
    listen: true,
    maxRetryWaitMs: () => options.timeout * 1000,
  });
  const poll = setInterval(() => void relay.pollBaseline(), BASELINE_POLL_MS);
  const interrupted = new Promise<undefined>((resolve) => {
    if (signal.aborted) resolve(undefined);
    signal.addEventListener('abort', () => resolve(undefined));
    stdout.once('error', () => resolve(undefined));
  });
  try {
    return await Promise.race([server.ended, interrupted, readClient(relay, server, client)]);
  } finally {
    clearInterval(poll);
    stdin.destroy();
    const delivered = server.close().then(() => new Promise((done) => stdout.write('', done)));
    await Promise.race([delivered, interrupted.then(() => waitAtMost(SHUTDOWN_MS, delivered))]);
  }
}

async function readClient(
  relay: Relay,
  server: Connection,
  client: Receiver,
): Promise<CaptureError | undefined> {
  const error = await readMessages(
    process.stdin,
    { receive: (message) => void relay.fromClient(message), drained: () => server.drained() },
    MAX_MESSAGE_BYTES,
  );
  // The server's stdin stays open meanwhile, since a server may drop its requests when it ends.
  if (!error) await waitForReplies(client, LAST_REPLIES_MS, () => relay.isIdle);
  return error;
}

/** Always escapes: our stderr may be a CI log, and clients drop the variables that would say so. */
async function forwardStderr(stderr: Readable): Promise<void> {
  const escapeChunk = workflowCommandEscaper();
  // Latin-1 maps each byte to one character, so text in any encoding passes unchanged.
  for await (const chunk of stderr.setEncoding('latin1')) {
    process.stderr.write(escapeChunk(chunk), 'latin1');
    await drained(process.stderr);
  }
}
