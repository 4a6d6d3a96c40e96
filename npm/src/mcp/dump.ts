import manifest from '../../../package.json' with { type: 'json' };
import { core } from '../wasm/core.js';
import { Failure } from './errors.js';
import { layOut, mendSurrogates, textAt } from './json-text.js';
import { sourceOf } from './secrets/describe.js';
import { Redactor } from './secrets/redact.js';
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

export interface DumpOptions {
  /** The variables that a command got beside its own. */
  inherited: NodeJS.ProcessEnv;
  maxBytes: number;
  /** The list is to be pinned, or compared with the baseline that has this text. */
  pinning?: { baseline?: string };
}

export function buildDump(target: Target, listing: Listing, options: DumpOptions): Dump {
  const { era, protocolVersion, greeting, tools } = listing;
  const { inherited, maxBytes, pinning } = options;
  const info = textAt(greeting, 'result', ...SERVER_INFO[era]);
  const server = info?.startsWith('{') ? info : '{}';
  const instructions = textAt(greeting, 'result', 'instructions');
  const members = [
    `"server":${server}`,
    ...(instructions === undefined ? [] : [`"instructions":${instructions}`]),
    `"tools":[${tools.join(',')}]`,
  ];
  const sent = `{${members.join(',')}}`;

  const redactor = new Redactor(target, inherited, pinning?.baseline);
  const capturedAt = new Date().toISOString();
  const source = { ...sourceOf(target), capturedAt, forecall: manifest.version, protocolVersion };
  for (const maxDepth of INDENTED_DEPTHS) {
    const hidden = layOut(sent, { maxDepth, maxBytes, rewrite: redactor.redact });
    if (hidden === undefined) continue;
    const { hasHidden, literals, scrub } = redactor;
    const head = JSON.stringify(
      { source, ...(pinning && literals.size > 0 && { literals: [...literals] }) },
      (_, value) => (typeof value === 'string' ? scrub(value) : value),
      2,
    );
    const body = hasHidden ? withFindings(sent, hidden) : hidden;
    const text = `${head.slice(0, -'\n}'.length)},${body.slice('{'.length)}`;
    if (Buffer.byteLength(text) > maxBytes) continue;
    const { name, version } = JSON.parse(server);
    const shown = (value: unknown) => (typeof value === 'string' ? scrub(value) : undefined);
    return { text, server: { name: shown(name), version: shown(version) }, hidSecret: hasHidden };
  }
  throw new Failure({ code: 'input_too_large', limit: maxBytes });
}

/** Has the core scan what was sent, and note in `hidden` whatever the hiding would keep from a scan. */
function withFindings(sent: string, hidden: string): string {
  const noted = core().keepFindings(mendSurrogates(sent), mendSurrogates(hidden));
  // What the core cannot read now, it will refuse in every later job too.
  return (noted.ok && noted.text) || hidden;
}
