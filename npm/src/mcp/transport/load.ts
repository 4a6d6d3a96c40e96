import type { Target } from '../types.js';
import type { Connection, ConnectionOptions, Receiver } from './connection.js';

/** @throws {Failure} if a command cannot be started. */
export type Connect = (receiver: Receiver, options: ConnectionOptions) => Connection;

/** Loads only the transport that the target needs, since HTTP brings in the SDK. */
export async function loadTransport(target: Target): Promise<Connect> {
  if (target.kind === 'url') {
    const { HttpConnection } = await import('./http.js');
    return (receiver, options) => new HttpConnection(target, receiver, options);
  }
  const { StdioConnection } = await import('./stdio.js');
  return (receiver, options) => new StdioConnection(target, receiver, options);
}
