import manifest from '../../../package.json' with { type: 'json' };
import { Failure } from './errors.js';
import { layOut, textAt } from './json-text.js';
import { sourceOf } from './secrets/describe.js';
import type { Scrub } from './secrets/scrub.js';
import type { Era, Target } from './types.js';

const SERVER_INFO = {
  legacy: ['serverInfo'],
  modern: ['_meta', 'io.modelcontextprotocol/serverInfo'],
};
/** In full, or else with a line for each tool where indentation would pass the size limit. */
const INDENTED_DEPTHS = [128, 2];

/** What a server said, as JSON text. */
export interface Listing {
  era: Era;
  protocolVersion: string;
  /** The reply to `initialize` or `server/discover`. */
  greeting: string;
  tools: string[];
}

export interface Dump {
  text: string;
  /** As the server describes itself, which is untrusted text. */
  server: { name?: string; version?: string };
  /** The server repeated a secret that it was given, and the text has `***` there. */
  hidSecret: boolean;
}

export function buildDump(target: Target, listing: Listing, scrub: Scrub, maxBytes: number): Dump {
  const { era, protocolVersion, greeting, tools } = listing;
  const capturedAt = new Date().toISOString();
  const source = JSON.stringify(
    { ...sourceOf(target), capturedAt, forecall: manifest.version, protocolVersion },
    (_, value) => (typeof value === 'string' ? scrub(value) : value),
  );
  const info = textAt(greeting, 'result', ...SERVER_INFO[era]);
  const server = info?.startsWith('{') ? info : '{}';
  const instructions = textAt(greeting, 'result', 'instructions');
  const members = [
    `"source":${source}`,
    `"server":${server}`,
    ...(instructions === undefined ? [] : [`"instructions":${instructions}`]),
    `"tools":[${tools.join(',')}]`,
  ];

  let hidSecret = false;
  const rewrite = (value: string) => {
    const scrubbed = scrub(value);
    hidSecret ||= scrubbed !== value;
    return scrubbed;
  };
  for (const maxDepth of INDENTED_DEPTHS) {
    const text = layOut(`{${members.join(',')}}`, { maxDepth, maxBytes, rewrite });
    if (text === undefined) continue;
    const { name, version } = JSON.parse(server);
    const shown = (value: unknown) => (typeof value === 'string' ? scrub(value) : undefined);
    return { text, server: { name: shown(name), version: shown(version) }, hidSecret };
  }
  throw new Failure({ code: 'input_too_large', limit: maxBytes });
}
