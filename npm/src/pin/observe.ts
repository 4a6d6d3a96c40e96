// Gets a target's list, in the era that was pinned.

import type { Capture, CaptureOptions } from '../connect/capture.js';
import type { CaptureWarning, Result as ConnectResult } from '../connect/errors.js';
import { mendSurrogates } from '../connect/json-text.js';
import type { Target } from '../connect/target.js';
import { displayName, readInput, STDIN } from '../files/input.js';
import { LIMITS } from '../generated/core.js';
import { type Found, findBaseline, type Identity } from './baselines.js';
import type { Context } from './context.js';
import { fileFailure, type Result } from './errors.js';
import { identify, type Named } from './identity.js';

export interface TargetRequest
  extends Named,
    Pick<CaptureOptions, 'protocol' | 'timeout' | 'signal'> {
  /** Whether to write the findings as SARIF too. */
  sarif?: boolean;
  /** In place of the plain `capture`, for a front end that shows progress. */
  capture?: (target: Target, options: CaptureOptions) => Promise<ConnectResult<Capture>>;
}

export interface Listing {
  text: string;
  /** What to call the text in a message. */
  name: string;
  /** The file that it is in, if it was saved. */
  file?: string;
  warnings: CaptureWarning[];
}

export interface Observation {
  identity: Identity;
  found: Found;
  listing: Listing;
}

/** The baseline is read first, so no server is started for the sake of a damaged one. */
export async function observe(
  context: Context,
  request: TargetRequest,
): Promise<Result<Observation>> {
  const { store, lang } = context;
  const identified = await identify(context, request);
  if (!identified.ok) return identified;
  const { identity } = identified;

  const found = await findBaseline(store, identity, lang);
  if (!found.ok) return found;
  const { baseline } = found;
  // GuardBee does not record the era, and its releases speak only the older one.
  const preferredEra = baseline?.format === 'guardbee' ? 'legacy' : baseline?.eras[0];
  const listing = await readListing(context, request, preferredEra);
  if (!listing.ok) return listing;
  return { ok: true, identity, found, listing: { ...listing, text: mendSurrogates(listing.text) } };
}

/** The server is a stranger's, so a command gets only the variables that it was configured with. */
export async function readListing(
  { lang }: Context,
  { target, protocol, timeout, signal, capture }: TargetRequest,
  preferredEra?: CaptureOptions['preferredEra'],
): Promise<Result<Listing>> {
  if (target.kind === 'file') {
    const name = displayName(target.path);
    const input = await readInput(target.path, { maxBytes: LIMITS.maxBytes, lang });
    const file = target.path === STDIN ? undefined : target.path;
    return input.ok ? { ...input, name, file, warnings: [] } : fileFailure(input.error, name);
  }
  const connect = capture ?? (await import('../connect/capture.js')).capture;
  const captured = await connect(target, {
    environment: 'minimal',
    protocol,
    preferredEra,
    timeout,
    signal,
  });
  if (!captured.ok) return { ...captured, kind: 'server' };
  return { ok: true, text: captured.text, name: '<dump>', warnings: captured.warnings };
}
