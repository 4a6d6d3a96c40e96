import { IssuerMismatchError, OAuthError } from '@modelcontextprotocol/client';
import { Failure, type SignInProblem } from '../errors.js';

/** An error code of OAuth or of the system. A description or a body could repeat a token. */
const ERROR_CODE = /^([a-z_]{1,40}|[A-Z_]{1,40})$/;

export function signInFailure(problem: SignInProblem, detail = ''): Failure {
  return new Failure({ code: 'sign_in_failed', problem, detail });
}

export function refusal(code: unknown): Failure {
  return signInFailure('refused', shown(code));
}

/** Keeps none of the authorization server's text but an error's code. */
export function toSignInFailure(thrown: unknown): Failure {
  if (thrown instanceof Failure) return thrown;
  if (thrown instanceof IssuerMismatchError) return signInFailure('wrong_issuer');
  if (thrown instanceof OAuthError) return refusal(thrown.code);
  const { code, name } = ((thrown as Error).cause ?? thrown) as NodeJS.ErrnoException;
  return signInFailure('failed', name === 'TimeoutError' ? 'ETIMEDOUT' : shown(code));
}

function shown(code: unknown): string {
  return typeof code === 'string' && ERROR_CODE.test(code) ? code : '';
}
