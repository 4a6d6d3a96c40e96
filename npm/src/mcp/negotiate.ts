// Chooses the protocol era to try first, and the one to try when a handshake fails.
import type { ConnectError } from './errors.js';
import { ErrorCode } from './jsonrpc.js';
import type { Era, Target } from './types.js';

export interface Attempt {
  /** With `auto`, the SDK probes with `server/discover`, and falls back to `initialize`. */
  mode: Era | 'auto';
  /** Whether to keep the connection of the attempt before, and not start the server again. */
  reusesConnection?: boolean;
}

export interface EraChoice {
  /** Use only this era. */
  protocol?: Era;
  /** Use this era if the server still supports it, and otherwise the other. */
  preferredEra?: Era;
}

/** What a server may do on a request of an era that it does not know. */
const WRONG_ERA_ERRORS: ConnectError['code'][] = [
  'server_exited',
  'rpc_error',
  'http_error',
  'invalid_reply',
  'connection_failed',
];

export function firstAttempt(target: Target, { protocol, preferredEra }: EraChoice): Attempt {
  const wantsLegacy = preferredEra === 'legacy' || (target.kind === 'url' && target.sse);
  return { mode: protocol ?? (wantsLegacy ? 'legacy' : 'auto') };
}

export function nextAttempt(
  { protocol }: EraChoice,
  tried: Attempt[],
  error: ConnectError,
): Attempt | undefined {
  const hasTried = (mode: Attempt['mode']) => tried.some((attempt) => attempt.mode === mode);
  if (protocol || hasTried('modern')) return undefined;
  if (isUnsupportedVersion(error)) return { mode: 'modern', reusesConnection: true };
  if (!WRONG_ERA_ERRORS.includes(error.code)) return undefined;
  if (!hasTried('auto')) return { mode: 'modern' };
  // Some legacy servers exit on the probe, or answer it with nonsense. After an HTTP error status,
  // the SDK has already sent `initialize`.
  return hasTried('legacy') || error.code === 'http_error' ? undefined : { mode: 'legacy' };
}

/** Reports a wrong era as such, since the server's own message seldom makes that clear. */
export function explainEra(error: ConnectError, { protocol }: EraChoice): ConnectError {
  const refusedProbe = protocol === 'modern' && 'rpcCode' in error;
  const isEra = 'detail' in error && (isUnsupportedVersion(error) || refusedProbe);
  return isEra ? { code: 'unsupported_protocol', detail: error.detail } : error;
}

function isUnsupportedVersion(error: ConnectError): boolean {
  return 'rpcCode' in error && error.rpcCode === ErrorCode.unsupportedVersion;
}
