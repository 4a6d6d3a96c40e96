// Why wrapping an entry would break it.
import type { DiscoveredEntry } from '../discovery/entries.js';
import type { ConfiguredServer } from '../discovery/servers.js';
import type { SkipReason } from '../discovery/skip.js';
import { hasSignIn } from '../mcp/auth/store.js';
import { type CaptureOptions, capture } from '../mcp/capture.js';
import type { Fields } from '../mcp/jsonrpc.js';
import { isSecretName } from '../mcp/secrets/recognise.js';
import { type Dialect, membersOf, urlOf, wordsOf } from './dialect.js';
import { SIGN_IN_FIELDS } from './wrap.js';

const TRANSPORTS = /^(stdio|local|remote|sse|http|streamable[-_]?http)$/i;
/** Ways to authenticate or connect that only the client has. */
const CLIENT_FIELDS = [
  ...['authProviderType', 'headersHelper', 'http_headers_helper'],
  ...['apiKey', 'requestOptions'],
];

export type Obstacle =
  | { code: 'skipped'; reason: SkipReason }
  | { code: 'client_field'; field: string }
  | { code: 'needs_login' | 'plugin' | 'project' | 'sandboxed' | 'transport' | 'unreachable' }
  | { code: 'invalid' | 'layout' | 'own_flags' };

export interface Candidate {
  server: ConfiguredServer;
  entry: DiscoveredEntry;
  fields: Fields;
  dialect: Dialect;
}

export async function findObstacle(
  candidate: Candidate,
  options: CaptureOptions,
): Promise<Obstacle | undefined> {
  const { server, entry, fields, dialect } = candidate;
  const { skip, resolved } = server;
  if (skip === 'unsupported') return { code: 'transport' };
  if (skip) return skip === 'sandboxed' ? { code: skip } : { code: 'skipped', reason: skip };
  if (entry.plugin !== undefined) return { code: 'plugin' };
  const url = urlOf(fields);
  if (!TRANSPORTS.test(String(fields.type ?? 'stdio'))) return { code: 'transport' };
  // The client may have a variable or a file that this shell lacks.
  const isValid =
    resolved.ok || ['unset_variable', 'config_unreadable'].includes(resolved.error.code);
  if (!isValid || (!url && wordsOf(fields, dialect).length === 0)) return { code: 'invalid' };
  if (!url) return undefined;
  // Goose fills in a header from its keyring, but not a variable.
  const keyring = 'uri' in fields && Object(fields.env_keys).length > 0 ? 'env_keys' : undefined;
  const field = CLIENT_FIELDS.find((key) => fields[key]) ?? keyring;
  return field ? { code: 'client_field', field } : findSignInObstacle(candidate, options);
}

/** A client signs in without a word in its config, so only the server can say that it needs that. */
async function findSignInObstacle(
  { server: { resolved }, fields, dialect }: Candidate,
  options: CaptureOptions,
): Promise<Obstacle | undefined> {
  const target = resolved.ok && resolved.target.kind === 'url' ? resolved.target : undefined;
  if (target && hasSignIn(target)) return undefined;
  if (SIGN_IN_FIELDS.some((key) => fields[key])) return { code: 'needs_login' };
  const headers = [...membersOf(fields[dialect.headers]), ...membersOf(fields.env_http_headers)];
  if (fields.bearer_token_env_var || headers.some(([name]) => isSecretName(name))) return undefined;
  if (!target) return { code: 'unreachable' };
  const answer = await capture(target, options);
  if (answer.ok) return undefined;
  return { code: answer.error.code === 'unauthorized' ? 'needs_login' : 'unreachable' };
}
