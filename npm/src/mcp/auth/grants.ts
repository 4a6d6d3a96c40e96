// Asks the token endpoint for tokens, without the user.
import {
  type AuthorizationServerMetadata,
  ClientCredentialsProvider,
  fetchToken,
  type OAuthTokens,
  refreshAuthorization,
} from '@modelcontextprotocol/client';
import type { UrlTarget } from '../types.js';
import { signInFailure } from './errors.js';
import { oauthFetch } from './oauth-fetch.js';
import type { SignIn } from './store.js';

/** What a bearer token is made of. Any other character could not be sent in a header. */
const TOKEN = /^[ -~]+$/;

export function canRenew({ grant, tokens }: SignIn): boolean {
  return grant === 'client_credentials' || tokens?.refresh !== undefined;
}

/** Uses the refresh token, or the client's credentials. It is always the issuer of the sign-in that is asked. */
export async function requestTokens(target: UrlTarget, signIn: SignIn): Promise<SignIn> {
  const { issuer, client, resource, scope, tokens } = signIn;
  const metadata = {
    issuer,
    token_endpoint: signIn.tokenEndpoint,
    token_endpoint_auth_methods_supported: signIn.authMethods,
  } as AuthorizationServerMetadata;
  const options = { metadata, resource, fetchFn: oauthFetch(target) };
  if (signIn.grant === 'authorization_code') {
    const grant = { clientInformation: client, refreshToken: tokens?.refresh ?? '' };
    return withTokens(signIn, await refreshAuthorization(issuer, { ...options, ...grant }));
  }
  const provider = new ClientCredentialsProvider({
    clientId: client.client_id,
    clientSecret: client.client_secret ?? '',
    expectedIssuer: issuer,
  });
  return withTokens(signIn, await fetchToken(provider, issuer, { ...options, scope }));
}

export function withTokens(signIn: SignIn, issued: OAuthTokens): SignIn {
  const { access_token: access, refresh_token: refresh, expires_in: seconds } = issued;
  if (!TOKEN.test(access)) throw signInFailure('failed', 'invalid_token');
  const expiresAt = seconds ? Date.now() + seconds * 1000 : undefined;
  return { ...signIn, tokens: { access, refresh, expiresAt } };
}
