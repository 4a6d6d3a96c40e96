// The interface between a transport and its two users, capture and the guard.
import type { Readable } from 'node:stream';
import type { CaptureError } from '../errors.js';
import type { Fields, InvalidMessage, Message, Reply, Request } from '../jsonrpc.js';

/** Invalid messages are sent too, under the guard's `--warn-only`. */
export type Outgoing = Message | Pick<InvalidMessage, 'kind' | 'text'>;

/** A connection to a server that carries JSON-RPC messages as exact text. */
export interface Connection {
  readonly kind: 'stdio' | 'streamable-http' | 'sse';
  /** Resolves with the reason when the server ends the connection. Never rejects. */
  readonly ended: Promise<CaptureError>;
  /** For a `tools/call`, `tool` is the tool's definition, which may ask for HTTP headers. */
  send(message: Outgoing, tool?: Fields): void;
  /** Backpressure: a promise while the server is not keeping up, and otherwise nothing. */
  drained(): Promise<void> | undefined;
  /** Disconnects. Resolves once the receiver has been given all that was read. */
  close(): Promise<void>;
}

/** A request that will get no reply, though the connection may go on. */
export interface RequestFailure {
  error: CaptureError;
  /** The JSON-RPC error in the body of an HTTP error response, if there was one. */
  reply?: Reply;
}

/** Takes what a connection reads. */
export interface Receiver {
  /** `bytes` is the message before it was decoded. */
  receive(message: Message | InvalidMessage, bytes: Buffer): Promise<void> | undefined;
  /** Also called after an invalid reply, so the receiver may have settled the request already. */
  requestFailed(request: Request, failure: RequestFailure): void;
  /** The connection works again after a gap, in which notifications may have been lost. */
  reconnected?(): void;
  /** Sends a request again, after its session expired. Without this, the connection does so. */
  resend?(request: Request): void;
  /** Backpressure: a promise while the receiver is not keeping up, and otherwise nothing. */
  drained(): Promise<void> | undefined;
}

export interface ConnectionOptions {
  /** The longest message. A longer one ends the connection. */
  maxBytes: number;
  /** Stdio: the environment to which the target's own variables are added. */
  env: NodeJS.ProcessEnv;
  /** Stdio: must consume the server's stderr, or the server blocks when the pipe is full. */
  readStderr(stderr: Readable): void;
  /** Streamable HTTP: whether to open the stream on which the server sends notifications. */
  listen: boolean;
  /** HTTP: how long a request that starts now may spend waiting out a rate limit. */
  maxRetryWaitMs(): number;
  /** HTTP: makes a server's text safe to put in an error. Without it, errors quote none. */
  quote?: (text: string) => string;
}
