import { selectClientAuthMethod } from '@modelcontextprotocol/client';
import { failed, type Result } from '../errors.js';
import type { UrlTarget } from '../types.js';
import { oauthFetch } from './oauth-fetch.js';
import { hasSignIn, readSignInIfValid, type SignIn, updateSignIn } from './store.js';

/** `forgotten`: the tokens are deleted, but the authorization server has not revoked them. */
export type LogoutStatus = 'revoked' | 'forgotten' | 'not_signed_in';

export async function logout(target: UrlTarget): Promise<Result<{ status: LogoutStatus }>> {
  if (!hasSignIn(target)) return { ok: true, status: 'not_signed_in' };
  let signIn: SignIn | undefined;
  try {
    await updateSignIn(target, async () => {
      signIn = readSignInIfValid(target);
      return undefined;
    });
  } catch (thrown) {
    return failed(thrown);
  }
  const isRevoked = signIn && (await revoke(target, signIn).catch(() => false));
  return { ok: true, status: isRevoked ? 'revoked' : 'forgotten' };
}

/** RFC 7009. True if the token that keeps the grant alive was revoked. */
async function revoke(target: UrlTarget, signIn: SignIn): Promise<boolean> {
  const { revocationEndpoint, tokens } = signIn;
  if (!tokens) return true;
  if (!revocationEndpoint) return false;
  const post = async (token: string, hint: string) => {
    const request = asClient(signIn, new URLSearchParams({ token, token_type_hint: hint }));
    return (await oauthFetch(target)(revocationEndpoint, request)).ok;
  };
  const endedGrant = tokens.refresh ? await post(tokens.refresh, 'refresh_token') : undefined;
  // Many servers cannot revoke an access token, which soon expires anyway.
  const endedAccess = await post(tokens.access, 'access_token');
  return endedGrant ?? endedAccess;
}

function asClient({ client, authMethods = [] }: SignIn, body: URLSearchParams): RequestInit {
  const { client_id: id, client_secret: secret = '' } = client;
  const headers = new Headers({ 'content-type': 'application/x-www-form-urlencoded' });
  const method = selectClientAuthMethod(client, authMethods);
  if (method === 'client_secret_basic') {
    const credentials = [id, secret].map(encodeURIComponent).join(':');
    headers.set('authorization', `Basic ${btoa(credentials)}`);
  } else body.set('client_id', id);
  if (method === 'client_secret_post') body.set('client_secret', secret);
  return { method: 'POST', headers, body };
}
