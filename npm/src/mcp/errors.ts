/** Why the flags or the config do not describe a server. No field holds a secret. */
export type TargetError =
  | { code: 'no_target' | 'several_targets' | 'invalid_url' | 'invalid_env' | 'invalid_header' }
  | { code: 'unclosed_quote' | 'server_without_config' }
  | { code: 'misplaced_flag'; flag: '--header' | '--env' | '--cwd' | '--protocol' }
  | { code: 'config_unreadable'; file: string; reason: string }
  | {
      code: 'config_syntax';
      file: string;
      format: 'JSON' | 'TOML' | 'YAML';
      line: number;
      column: number;
    }
  | { code: 'unknown_server'; file: string; server?: string; known: string[] }
  | { code: 'invalid_entry'; server: string; field?: string }
  | { code: 'invalid_guard'; server: string }
  | { code: 'label_taken'; server: string; label: string }
  | { code: 'unset_variable'; server: string; variable: string };

/** Why signing in, renewing a token or signing out failed. */
export type SignInProblem =
  | 'needs_url'
  | 'needs_client'
  | 'needs_secret'
  | 'not_offered'
  | 'no_pkce'
  | 'insecure_url'
  | 'wrong_state'
  | 'wrong_issuer'
  | 'wrong_resource'
  | 'refused'
  | 'no_answer'
  | 'cannot_listen'
  | 'storage'
  | 'failed';

/** Why a server's tools could not be read. */
export type CaptureError =
  | { code: 'command_not_found'; command: string }
  | { code: 'cannot_start'; command: string; reason: string }
  | { code: 'cwd_not_found'; cwd: string }
  | { code: 'server_exited'; exitCode: number | null; signal: string | null }
  | { code: 'connection_refused' | 'blocked_port'; url: string }
  /** `proxy` is the name of the proxy variable that is set, if any. */
  | { code: 'connection_failed'; url: string; reason: string; proxy?: string }
  /** `login` is the command that signs in, unless the user gave credentials in a header. */
  | { code: 'unauthorized'; status: number; login?: string }
  | { code: 'rate_limited'; seconds: number }
  | { code: 'sign_in_failed'; problem: SignInProblem; detail: string }
  | { code: 'redirected'; location: string }
  | { code: 'http_error'; status: number; detail: string; rpcCode?: number }
  | { code: 'rpc_error'; method: string; rpcCode: number; detail: string }
  | { code: 'invalid_reply'; detail: string }
  | { code: 'unsupported_protocol'; detail: string }
  | { code: 'timeout'; seconds: number; method?: string }
  | { code: 'repeated_cursor'; page: number }
  | { code: 'too_many_pages' | 'too_many_tools' | 'input_too_large'; limit: number }
  | { code: 'interrupted' };

/** A server's output outside the protocol, with secrets removed. It is still untrusted text. */
export interface ServerOutput {
  /** The last lines of its stderr. */
  stderr?: string[];
  /** The last lines of its stdout that were not MCP messages. */
  stdout?: string[];
}

export type ConnectError = (TargetError | CaptureError) & ServerOutput;

export type CaptureWarning =
  | { code: 'no_tools' | 'invalid_utf8' | 'secret_removed' }
  | { code: 'empty_cursor'; method: string }
  | { code: 'unread_list'; method: string; reason: ConnectError['code'] }
  | { code: 'stdout_noise'; count: number; last: string };

export type Result<Value> = ({ ok: true } & Value) | { ok: false; error: ConnectError };

/** Carries an error up to the function that returns it as a `Result`. */
export class Failure extends Error {
  constructor(readonly error: ConnectError) {
    super(error.code);
  }
}

/** Turns a `Failure` into a `Result`. Anything else is a bug, and is thrown again. */
export function failed(thrown: unknown): { ok: false; error: ConnectError } {
  if (thrown instanceof Failure) return { ok: false, error: thrown.error };
  throw thrown;
}
