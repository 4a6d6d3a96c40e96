import { LIMITS } from '../generated/core.js';
import { buildDump, type Dump } from './dump.js';
import { type CaptureWarning, failed, type Result } from './errors.js';
import { messageScrubber } from './secrets/scrub.js';
import { Transcript } from './transcript.js';
import type { Era, Target } from './types.js';
import { type CaptureOptions, inheritedBy, Visit } from './visit.js';

export type { CaptureOptions };

export interface Capture {
  /** The dump: `source`, `server`, `instructions` and `tools`, the last three as sent but for secrets. */
  text: string;
  era: Era;
  protocolVersion: string;
  server: Dump['server'];
  toolCount: number;
  warnings: CaptureWarning[];
}

/** Reads all of a server's tools. When it settles, whatever it started has been stopped. */
export async function capture(target: Target, options: CaptureOptions): Promise<Result<Capture>> {
  const { maxBytes = LIMITS.maxBytes, maxTools = LIMITS.maxTools } = options.limits ?? {};
  const inherited = inheritedBy(target, options);
  const transcript = new Transcript(messageScrubber(target, inherited));
  try {
    const listing = await new Visit(target, options, { maxBytes, maxTools }, transcript).run();
    const { pinning } = options;
    const { text, server, hidSecret } = buildDump(target, listing, {
      inherited,
      maxBytes,
      pinning,
    });
    const { era, protocolVersion, tools } = listing;
    const warnings = transcript.warnings();
    if (hidSecret) warnings.push({ code: 'secret_removed' });
    if (tools.length === 0) warnings.push({ code: 'no_tools' });
    return { ok: true, text, era, protocolVersion, server, toolCount: tools.length, warnings };
  } catch (thrown) {
    const { error } = failed(thrown);
    // After any other error, the server's last words would only be about how we hung up.
    const mayExplain = ['server_exited', 'timeout', 'rpc_error', 'invalid_reply'];
    return {
      ok: false,
      error: { ...error, ...(mayExplain.includes(error.code) && transcript.output()) },
    };
  }
}
