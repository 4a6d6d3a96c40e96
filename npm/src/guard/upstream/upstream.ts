import type { Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CaptureError } from '../../mcp/errors.js';
import type { Fields, Message, Unreadable } from '../message.js';

/** Twice the largest list, since a result may hold a file. A longer line ends the connection. */
export const MAX_LINE_BYTES = 64 << 20;

export type Outgoing = Message | Pick<Unreadable, 'kind' | 'text'>;

/** The server's side of the guard. */
export interface Upstream {
  /** `tool` is the definition of the tool that the message calls. */
  send(message: Outgoing, tool?: Fields): void;
  /** Waits while the server is behind with its reading. */
  ready(): Promise<void> | undefined;
  /** Why the server has gone. Never rejects. */
  readonly ended: Promise<CaptureError>;
  /** Hangs up, and resolves once the client has been handed all that was read. */
  close(): Promise<void>;
}

/** The client's side, as an upstream sees it. */
export interface Downstream {
  receive(message: Message | Unreadable): Promise<void>;
  ready(): Promise<void> | undefined;
}

const LINGER_STEP_MS = 10;

/** Waits up to `ms` for the replies that are due. Time spent on a slow client does not count. */
export async function linger(client: Downstream, ms: number, isDone: () => boolean): Promise<void> {
  for (let left = ms; left > 0 && !isDone(); left -= LINGER_STEP_MS) {
    await client.ready();
    await sleep(LINGER_STEP_MS, undefined, { ref: false });
  }
}

const draining = new WeakMap<Writable, Promise<void>>();

/** Nothing, if the stream can take more now. All who wait for a stream share one promise. */
export function drained(stream: Writable): Promise<void> | undefined {
  if (!stream.writableNeedDrain) return undefined;
  const waiting =
    draining.get(stream) ??
    new Promise<void>((resolve) => {
      const finish = () => {
        stream.off('drain', finish).off('close', finish);
        draining.delete(stream);
        resolve();
      };
      stream.on('drain', finish).on('close', finish);
    });
  draining.set(stream, waiting);
  return waiting;
}
