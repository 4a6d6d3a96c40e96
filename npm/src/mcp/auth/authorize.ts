// Sends a request with the stored token, and renews the token. Nothing here opens a browser.
import {
  computeScopeUnion,
  extractWWWAuthenticateParams,
  OAuthError,
} from '@modelcontextprotocol/client';
import type { UrlTarget } from '../types.js';
import { toSignInFailure } from './errors.js';
import { canRenew, requestTokens } from './grants.js';
import { readSignIn, type SignIn, updateSignIn } from './store.js';

/** After these, only a new sign-in helps. Any other error may pass, so the tokens are kept. */
const GRANT_ENDED = ['invalid_grant', 'invalid_client', 'unauthorized_client'];

/** Calls `send` with the server's token, if there is one. A request renews it at most once. */
export async function authorize(
  target: UrlTarget,
  send: (token?: string) => Promise<Response>,
): Promise<Response> {
  // Read for each request, since another process may have signed in or out.
  const stored = readSignIn(target)?.tokens;
  const isExpired = (stored?.expiresAt ?? Infinity) <= Date.now();
  const token = stored && isExpired ? await renew(target, stored.access) : stored?.access;
  let response = await send(token);
  if (response.status === 401 && token && !isExpired) {
    const renewed = await renew(target, token);
    if (renewed) {
      await response.body?.cancel();
      response = await send(renewed);
    }
  }
  if (response.status === 403 && token) await noteNeededScope(target, response);
  return response;
}

/** Under the lock, so that a refresh token is spent once: a second use would revoke the whole grant. */
async function renew(target: UrlTarget, stale: string): Promise<string | undefined> {
  const updated = await updateSignIn(target, async (): Promise<SignIn | undefined> => {
    const signIn = readSignIn(target);
    // If the token differs, another request or process has renewed it meanwhile.
    if (signIn?.tokens?.access !== stale || !canRenew(signIn)) return signIn;
    try {
      return await requestTokens(target, signIn);
    } catch (thrown) {
      const hasEnded = thrown instanceof OAuthError && GRANT_ENDED.includes(thrown.code);
      if (hasEnded) return { ...signIn, tokens: undefined };
      throw toSignInFailure(thrown);
    }
  });
  return updated?.tokens?.access;
}

/** Kept for the next `login`, so that no message has to carry the server's text in a command. */
async function noteNeededScope(target: UrlTarget, response: Response): Promise<void> {
  const { error, scope } = extractWWWAuthenticateParams(response);
  if (error !== 'insufficient_scope' || !scope) return;
  await updateSignIn(target, async () => {
    const signIn = readSignIn(target);
    const neededScope = computeScopeUnion(signIn?.scope, signIn?.neededScope, scope);
    return signIn && { ...signIn, neededScope };
  });
}
