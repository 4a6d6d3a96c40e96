// What to try next when a server cannot be reached in one era, or over one transport.
import type { ConnectError } from './errors.js';
import type { Era, Target } from './types.js';

export const UNSUPPORTED_VERSION = -32022;
/** How a server that only has HTTP+SSE answers a POST to its address. */
export const NOT_STREAMABLE = [400, 404, 405];

export interface Attempt {
  mode: Era | 'auto';
  /** A new link to this target. Without it, the link of the last attempt is used again. */
  target?: Target;
}

export interface EraChoice {
  /** Speak only this era. */
  protocol?: Era;
  /** Speak this era if the server still does, and otherwise the other. */
  preferredEra?: Era;
}

export function firstAttempt(target: Target, { protocol, preferredEra }: EraChoice): Attempt {
  const wantsLegacy = preferredEra === 'legacy' || (target.kind === 'url' && target.sse);
  return { target, mode: protocol ?? (wantsLegacy ? 'legacy' : 'auto') };
}

export function nextAttempt(
  target: Target,
  { protocol }: EraChoice,
  tried: Attempt[],
  error: ConnectError,
): Attempt | undefined {
  const isUntried = (mode: Era) => !protocol && tried.every((past) => past.mode !== mode);
  const usedSse = tried.some((past) => past.target?.kind === 'url' && past.target.sse);
  if (usedSse) return undefined;
  if (wantsOtherEra(error)) return isUntried('modern') ? { mode: 'modern' } : undefined;

  if (target.kind === 'url' && error.code === 'http_error' && protocol !== 'modern') {
    if (NOT_STREAMABLE.includes(error.status)) {
      return { target: { ...target, sse: true }, mode: 'legacy' };
    }
  }
  // Some legacy servers exit on the SDK's probe, or answer it with nonsense.
  const mayBeTheProbe = [
    'server_exited',
    'rpc_error',
    'http_error',
    'invalid_reply',
    'connection_failed',
  ].includes(error.code);
  if (!mayBeTheProbe) return undefined;
  if (tried.at(-1)?.mode === 'auto') return { target, mode: 'legacy' };
  const neverProbed = tried.every((past) => past.mode === 'legacy');
  return neverProbed && isUntried('modern') ? { target, mode: 'modern' } : undefined;
}

/** Says so when the cause is the era, which the server's own words seldom make clear. */
export function explainEra(error: ConnectError, { protocol }: EraChoice): ConnectError {
  const refusedProbe = protocol === 'modern' && 'rpcCode' in error;
  const isEra = 'detail' in error && (wantsOtherEra(error) || refusedProbe);
  return isEra ? { code: 'unsupported_protocol', detail: error.detail } : error;
}

function wantsOtherEra(error: ConnectError): boolean {
  return 'rpcCode' in error && error.rpcCode === UNSUPPORTED_VERSION;
}
