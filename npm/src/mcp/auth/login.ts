import { randomBytes } from 'node:crypto';
import {
  type AuthorizationServerMetadata,
  computeScopeUnion,
  exchangeAuthorization,
  registerClient,
  startAuthorization,
  validateAuthorizationResponseIssuer,
} from '@modelcontextprotocol/client';
import { failed, type Result } from '../errors.js';
import type { UrlTarget } from '../types.js';
import { type Discovery, discover } from './discover.js';
import { refusal, signInFailure, toSignInFailure } from './errors.js';
import { requestTokens, withTokens } from './grants.js';
import { oauthFetch, requireSecure } from './oauth-fetch.js';
import { listenForRedirect } from './redirect.js';
import { readSignInIfValid, type SignIn, updateSignIn } from './store.js';

export interface LoginOptions {
  /** A client that the user has registered, or the URL of its metadata document. */
  clientId?: string;
  clientSecret?: string;
  /** Sign in as the client itself, with no browser. */
  clientCredentials?: boolean;
  scope?: string;
  port?: number;
  /** How long to wait for the browser, in seconds. */
  timeout: number;
  /** The text that the browser shows at the end. */
  page: string;
  /** Sends the user to the authorization server. */
  visit(url: URL): void;
}

/** A sign-in that has yet to get its tokens, and maybe its client. */
type Plan = Omit<SignIn, 'client'> & Partial<Pick<SignIn, 'client'>>;

/** Signs in, and stores the tokens. If it fails, an earlier sign-in stays as it was. */
export async function login(
  target: UrlTarget,
  options: LoginOptions,
): Promise<Result<{ issuer: string }>> {
  try {
    if (options.clientCredentials && !options.clientId) throw signInFailure('needs_client');
    if (options.clientCredentials && !options.clientSecret) throw signInFailure('needs_secret');
    const discovery = await discover(target);
    const { client, ...plan } = planSignIn(target, discovery, options);
    const signIn =
      client && plan.grant === 'client_credentials'
        ? await requestTokens(target, { ...plan, client })
        : await askUser(target, { ...plan, client }, discovery.metadata, options);
    await updateSignIn(target, async () => signIn);
    return { ok: true, issuer: signIn.issuer };
  } catch (thrown) {
    return failed(toSignInFailure(thrown));
  }
}

/** Without `--client-id`, the client that the user gave last time is used, if its issuer is the same. */
function planSignIn(target: UrlTarget, discovery: Discovery, options: LoginOptions): Plan {
  const { metadata, resource } = discovery;
  const { clientId, clientSecret, clientCredentials, port } = options;
  const stored = readSignInIfValid(target);
  const previous = stored?.issuer === metadata.issuer ? stored : undefined;
  const { revocation_endpoint: revocation } = metadata as { revocation_endpoint?: unknown };
  const plan: Plan = {
    signedInAt: new Date().toISOString(),
    issuer: metadata.issuer,
    tokenEndpoint: metadata.token_endpoint,
    revocationEndpoint: typeof revocation === 'string' ? revocation : undefined,
    authMethods: metadata.token_endpoint_auth_methods_supported,
    resource,
    grant: clientCredentials ? 'client_credentials' : 'authorization_code',
    scope: options.scope ?? computeScopeUnion(discovery.scope, previous?.neededScope),
  };
  if (clientId) {
    const client = { client_id: clientId, client_secret: clientSecret };
    return { ...plan, client, registered: { port } };
  }
  if (!previous?.registered) return plan;
  const { client, grant, registered } = previous;
  return { ...plan, client, grant, registered: { port: port ?? registered.port } };
}

/** The authorization-code flow. */
async function askUser(
  target: UrlTarget,
  plan: Plan,
  metadata: AuthorizationServerMetadata,
  options: LoginOptions,
): Promise<SignIn> {
  if (!metadata.code_challenge_methods_supported?.includes('S256')) throw signInFailure('no_pkce');
  if (!plan.client && !metadata.registration_endpoint) throw signInFailure('needs_client');
  requireSecure(metadata.authorization_endpoint, target);
  const { issuer, resource } = plan;
  const offersRefresh = plan.scope && metadata.scopes_supported?.includes('offline_access');
  const scope = offersRefresh ? computeScopeUnion(plan.scope, 'offline_access') : plan.scope;
  const fetchFn = oauthFetch(target);
  const port = plan.registered?.port ?? options.port ?? 0;
  const redirect = await listenForRedirect(port, options.page);
  try {
    // A new client each time: the old one is tied to its port and its scopes.
    const clientMetadata = describeClient(redirect.url, metadata);
    const { client_id, client_secret, token_endpoint_auth_method } =
      plan.client ?? (await registerClient(issuer, { metadata, clientMetadata, scope, fetchFn }));
    const client = { client_id, client_secret, token_endpoint_auth_method };
    const shared = { metadata, clientInformation: client, resource };
    const state = randomBytes(16).toString('base64url');
    const { authorizationUrl, codeVerifier } = await startAuthorization(issuer, {
      ...shared,
      redirectUrl: redirect.url,
      scope,
      state,
    });
    options.visit(authorizationUrl);
    const query = await redirect.wait(options.timeout);
    const tokens = await exchangeAuthorization(issuer, {
      ...shared,
      authorizationCode: codeOf(query, state, metadata),
      iss: query.get('iss') ?? undefined,
      codeVerifier,
      redirectUri: redirect.url,
      fetchFn,
    });
    return withTokens({ ...plan, client }, tokens);
  } finally {
    redirect.close();
  }
}

function describeClient(redirectUrl: string, metadata: AuthorizationServerMetadata) {
  const methods = metadata.token_endpoint_auth_methods_supported ?? ['none'];
  const preferred = ['none', 'client_secret_basic', 'client_secret_post'];
  return {
    client_name: 'Forecall',
    application_type: 'native',
    redirect_uris: [redirectUrl],
    grant_types: ['authorization_code', 'refresh_token'],
    response_types: ['code'],
    token_endpoint_auth_method: preferred.find((method) => methods.includes(method)),
  };
}

/** An error is believed only once `state` and `iss` show that it answers our request. */
function codeOf(query: URLSearchParams, state: string, metadata: AuthorizationServerMetadata) {
  if (query.get('state') !== state) throw signInFailure('wrong_state');
  validateAuthorizationResponseIssuer({
    iss: query.get('iss') ?? undefined,
    expectedIssuer: metadata.issuer,
    issParameterSupported: metadata.authorization_response_iss_parameter_supported === true,
  });
  const code = query.get('code');
  if (!code) throw refusal(query.get('error'));
  return code;
}
