import { resolveTarget } from '../../discovery/target.js';
import { unwrap } from '../../discovery/unwrap.js';
import { Output } from '../../emit/output.js';
import type { Lang } from '../../generated/core.js';
import { STRINGS } from '../../locales/index.js';
import { signInFailure } from '../../mcp/auth/errors.js';
import { type LoginOptions, login } from '../../mcp/auth/login.js';
import { logout } from '../../mcp/auth/logout.js';
import { failed, type Result } from '../../mcp/errors.js';
import type { UrlTarget } from '../../mcp/types.js';
import { escapeText } from '../../text/escape.js';
import { ExitCode } from '../exit-code.js';
import { fail } from '../fail.js';
import { nameOf } from '../live.js';
import type { ServerFlags } from '../target-flags.js';

export type LogoutFlags = { target: ServerFlags; lang: Lang };
export type LoginFlags = LogoutFlags &
  Pick<LoginOptions, 'clientId' | 'clientCredentials' | 'scope' | 'port'> & { browser: boolean };

export async function runLogin(flags: LoginFlags): Promise<ExitCode> {
  const strings = STRINGS[flags.lang].connect;
  const resolved = resolveUrl(flags.target);
  if (!resolved.ok) return fail({ ...resolved, kind: 'server' }, flags);
  const { clientId, clientCredentials, scope, port } = flags;
  const clientSecret = process.env.FORECALL_CLIENT_SECRET || undefined;
  // A browser that we start has no use for it.
  delete process.env.FORECALL_CLIENT_SECRET;
  const result = await login(resolved.target, {
    clientId,
    clientSecret,
    clientCredentials,
    scope,
    port,
    timeout: flags.target.timeout,
    page: strings.returnToTerminal,
    visit({ href }) {
      printLine(strings.visit);
      printLine(href);
      if (flags.browser) void openBrowser(href);
    },
  });
  if (!result.ok) return fail({ ...result, kind: 'server' }, flags);
  printLine(strings.signedIn(nameOf(resolved.target), result.issuer));
  return ExitCode.passed;
}

export async function runLogout(flags: LogoutFlags): Promise<ExitCode> {
  const strings = STRINGS[flags.lang].connect;
  const resolved = resolveUrl(flags.target);
  if (!resolved.ok) return fail({ ...resolved, kind: 'server' }, flags);
  const result = await logout(resolved.target);
  if (!result.ok) return fail({ ...result, kind: 'server' }, flags);
  const name = nameOf(resolved.target);
  printLine(
    result.status === 'not_signed_in' ? strings.notSignedIn(name) : strings.signedOut(name),
  );
  if (result.status === 'forgotten') new Output(flags).message('note', strings.notRevoked);
  return ExitCode.passed;
}

/** An entry that starts the guard stands for the server behind it. */
function resolveUrl(flags: ServerFlags): Result<{ target: UrlTarget }> {
  const resolved = resolveTarget(flags);
  if (!resolved.ok) return resolved;
  if (resolved.target.kind === 'file') return { ok: false, error: { code: 'invalid_url' } };
  try {
    const { target } = unwrap(resolved.target);
    if (target.kind !== 'url') throw signInFailure('needs_url');
    return { ok: true, target };
  } catch (thrown) {
    return failed(thrown);
  }
}

/** A machine may have no browser. The address has been printed, so that is no error. */
async function openBrowser(url: string): Promise<void> {
  const { default: open } = await import('open');
  const child = await open(url).catch(() => undefined);
  child?.on('error', () => {});
}

/** Never wrapped, so that an address can be clicked or copied. */
function printLine(text: string): void {
  process.stderr.write(`${escapeText(text)}\n`);
}
