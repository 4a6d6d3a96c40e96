// Gets a target's list, in each era that was pinned.

import { displayName, readInput, STDIN } from '../files/input.js';
import { LIMITS } from '../generated/core.js';
import { CLIENT_CAPABILITIES } from '../mcp/capabilities.js';
import type { Capture, CaptureOptions } from '../mcp/capture.js';
import type { CaptureWarning, Result as ConnectResult } from '../mcp/errors.js';
import type { Era, Target } from '../mcp/types.js';
import { type BaselineLookup, findBaseline, type Identity } from './baselines.js';
import type { Context } from './context.js';
import { fileFailure, type Result } from './errors.js';
import { identify, type NamedTarget } from './identity.js';

export interface TargetRequest
  extends NamedTarget,
    Pick<CaptureOptions, 'protocol' | 'timeout' | 'listWait' | 'signal'> {
  /** In place of the plain `capture`, for a front end that shows progress. */
  capture?: (target: Target, options: CaptureOptions) => Promise<ConnectResult<Capture>>;
}

export interface FetchedList {
  text: string;
  /** What to call the text in a message. */
  name: string;
  /** The file that it is in, if it was saved. */
  file?: string;
  /** How a live server was asked. */
  era?: Era;
  capabilities?: string;
  warnings: CaptureWarning[];
}

export interface FetchedTarget {
  identity: Identity;
  found: BaselineLookup;
  listing: FetchedList;
  /** What the server lists in the other eras that are pinned. */
  otherEras: FetchedList[];
}

/** The baseline is read first, so that no server is started if it is damaged. */
export async function fetchTarget(
  context: Context,
  request: TargetRequest,
): Promise<Result<FetchedTarget>> {
  const { store, lang } = context;
  const identified = await identify(context, request);
  if (!identified.ok) return identified;
  const { identity } = identified;

  const found = await findBaseline(store, identity, lang);
  if (!found.ok) return found;
  const { baseline } = found;
  // GuardBee does not record the era, and its releases speak only the older one.
  const [firstEra, ...laterEras]: Era[] =
    baseline?.format === 'guardbee' ? ['legacy'] : (baseline?.eras ?? []);
  const pinning = { baseline: baseline?.text };
  const listing = await fetchList(context, request, { preferredEra: firstEra, pinning });
  if (!listing.ok) return listing;

  const otherEras: FetchedList[] = [];
  const hasChoice = listing.era !== undefined && request.protocol === undefined;
  for (const era of hasChoice ? laterEras.filter((era) => era !== listing.era) : []) {
    const other = await fetchList(context, request, { preferredEra: era, pinning });
    if (!other.ok) return other;
    // A server that no longer speaks this era has answered in the first one again.
    if (other.era === era) otherEras.push(other);
  }
  return { ok: true, identity, found, listing, otherEras };
}

/** The server is untrusted, so a command gets only the variables that it was configured with. */
export async function fetchList(
  { lang }: Context,
  { target, protocol, timeout, listWait, signal, capture }: TargetRequest,
  options: Pick<CaptureOptions, 'preferredEra' | 'pinning'> = {},
): Promise<Result<FetchedList>> {
  if (target.kind === 'file') {
    const name = displayName(target.path);
    const input = await readInput(target.path, { maxBytes: LIMITS.maxBytes, lang });
    const file = target.path === STDIN ? undefined : target.path;
    return input.ok ? { ...input, name, file, warnings: [] } : fileFailure(input.error, name);
  }
  const connect = capture ?? (await import('../mcp/capture.js')).capture;
  const captured = await connect(target, {
    environment: 'minimal',
    protocol,
    ...options,
    timeout,
    listWait,
    signal,
  });
  if (!captured.ok) return { ...captured, kind: 'server' };
  const { text, era, warnings } = captured;
  const capabilities = JSON.stringify(CLIENT_CAPABILITIES);
  return { ok: true, text, name: '<dump>', era, capabilities, warnings };
}
