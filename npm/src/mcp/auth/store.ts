// The stored sign-ins: one file for each server, which only the user can read.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { dataDirectory } from '../../files/data-directory.js';
import { replaceFile, withLock } from '../../files/lock.js';
import { exists } from '../../files/paths.js';
import { Failure } from '../errors.js';
import { rememberTokens } from '../secrets/tokens.js';
import type { UrlTarget } from '../types.js';
import { signInFailure } from './errors.js';

const FORMAT_VERSION = 1;
const POLL_MS = 500;

const SIGN_IN = z.object({
  /** When `login` ran. A renewal leaves it as it is. */
  signedInAt: z.string(),
  /** The only authorization server that the client's secret and the refresh token are sent to. */
  issuer: z.string(),
  tokenEndpoint: z.string(),
  revocationEndpoint: z.string().optional(),
  authMethods: z.array(z.string()).optional(),
  resource: z.string(),
  grant: z.enum(['authorization_code', 'client_credentials']),
  client: z.object({
    client_id: z.string(),
    client_secret: z.string().optional(),
    token_endpoint_auth_method: z.string().optional(),
  }),
  /** Set if the user registered the client, so that the next sign-in can use it again. */
  registered: z.object({ port: z.number().optional() }).optional(),
  scope: z.string().optional(),
  /** The scopes that the server has since asked for, with those that were granted. */
  neededScope: z.string().optional(),
  /** Left out once the authorization server has refused to renew them. */
  tokens: z
    .object({
      access: z.string(),
      refresh: z.string().optional(),
      /** In milliseconds since 1970. */
      expiresAt: z.number().optional(),
    })
    .optional(),
});

export type SignIn = z.infer<typeof SIGN_IN>;

/** What a sign-in is bound to. The query is left out, since it may hold a key that gets rotated. */
export function serverOf(target: UrlTarget): string {
  const { origin, pathname } = new URL(target.url);
  return origin + pathname.replace(/\/$/, '');
}

/** @throws {Failure} if there is a file, but it cannot be used. */
export function readSignIn(target: UrlTarget): SignIn | undefined {
  const file = fileOf(target);
  if (!exists(file)) return undefined;
  try {
    const { version, server, ...rest } = JSON.parse(readFileSync(file, 'utf8'));
    z.literal(FORMAT_VERSION).parse(version);
    z.literal(digestOf(target)).parse(server);
    return remembered(SIGN_IN.parse(rest));
  } catch (thrown) {
    throw storageFailure(file, thrown);
  }
}

/** Takes a file that cannot be used for none, so that `login` and `logout` can replace it. */
export function readSignInIfValid(target: UrlTarget): SignIn | undefined {
  try {
    return readSignIn(target);
  } catch {
    return undefined;
  }
}

/** Stores what `update` returns, or deletes the file. No other process changes it meanwhile. */
export async function updateSignIn(
  target: UrlTarget,
  update: () => Promise<SignIn | undefined>,
): Promise<SignIn | undefined> {
  const file = fileOf(target);
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    return await withLock(file, async () => {
      const signIn = await update();
      if (!signIn) return void rmSync(file, { force: true });
      const stored = { version: FORMAT_VERSION, server: digestOf(target), ...signIn };
      replaceFile(file, `${JSON.stringify(stored, null, 2)}\n`, 0o600);
      return remembered(signIn);
    });
  } catch (thrown) {
    throw thrown instanceof Failure ? thrown : storageFailure(file, thrown);
  }
}

export function hasSignIn(target: UrlTarget): boolean {
  return exists(fileOf(target));
}

/** Calls `onLogin` once, after the next `login`. Returns a function that stops that. */
export function watchSignIn(target: UrlTarget, onLogin: () => void): () => void {
  const before = readSignInIfValid(target)?.signedInAt;
  const poll = setInterval(() => {
    if ((readSignInIfValid(target)?.signedInAt ?? before) === before) return;
    clearInterval(poll);
    onLogin();
  }, POLL_MS).unref();
  return () => clearInterval(poll);
}

function remembered(signIn: SignIn): SignIn {
  rememberTokens(signIn.tokens?.access, signIn.tokens?.refresh, signIn.client.client_secret);
  return signIn;
}

/** A digest, because a URL's path may hold a secret. */
function digestOf(target: UrlTarget): string {
  return createHash('sha256').update(serverOf(target)).digest('hex');
}

function fileOf(target: UrlTarget): string {
  return join(dataDirectory(), 'sign-ins', `${digestOf(target).slice(0, 32)}.json`);
}

/** A parser's message is left out: it would quote the file. */
function storageFailure(file: string, thrown: unknown): Failure {
  const { code } = thrown as NodeJS.ErrnoException;
  return signInFailure('storage', code ? `${file} (${code})` : file);
}
