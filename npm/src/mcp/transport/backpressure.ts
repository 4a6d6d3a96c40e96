import type { Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Receiver } from './connection.js';

const POLL_MS = 10;

const pendingDrains = new WeakMap<Writable, Promise<void>>();

/**
 * A promise while the stream's buffer is full, and otherwise nothing. Callers share one promise
 * for each stream, so that listeners do not pile up.
 */
export function drained(stream: Writable): Promise<void> | undefined {
  if (!stream.writableNeedDrain) return undefined;
  const drain =
    pendingDrains.get(stream) ??
    new Promise<void>((resolve) => {
      const finish = () => {
        stream.off('drain', finish).off('close', finish);
        pendingDrains.delete(stream);
        resolve();
      };
      stream.on('drain', finish).on('close', finish);
    });
  pendingDrains.set(stream, drain);
  return drain;
}

/** Waits up to `ms` for outstanding replies. Time spent waiting for the receiver does not count. */
export async function waitForReplies(
  receiver: Pick<Receiver, 'drained'>,
  ms: number,
  isDone: () => boolean,
): Promise<void> {
  for (let left = ms; left > 0 && !isDone(); left -= POLL_MS) {
    await receiver.drained();
    await sleep(POLL_MS, undefined, { ref: false });
  }
}
