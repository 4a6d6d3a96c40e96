import type { InputError } from '../files/input.js';
import type { ConnectError } from '../mcp/errors.js';

/** Why a workflow failed, when neither a server nor a file's content is the cause. */
export type StoreError =
  | { code: 'label_required' }
  | { code: 'needs_consent' }
  | { code: 'damaged_record'; file: string }
  | { code: 'not_configured'; known: string[] }
  | { code: 'nothing_pending'; label: string; directory: string }
  | { code: 'awaits_approval'; label: string }
  | { code: 'cannot_log'; file: string; reason: string }
  | { code: 'cannot_store' | 'cannot_list'; directory: string; reason: string };

export type Failed = { ok: false } & (
  | { kind: 'server'; error: ConnectError }
  | { kind: 'file'; error: InputError; file: string }
  | { kind: 'store'; error: StoreError }
);

export type Result<Value> = ({ ok: true } & Value) | Failed;

export function fileFailure(error: InputError, file: string): Failed {
  return { ok: false, kind: 'file', error, file };
}

export function storeFailure(error: StoreError): Failed {
  return { ok: false, kind: 'store', error };
}

/** The code of a system error, such as `EACCES`. Anything else is a bug, and is rethrown. */
export function systemErrorCode(thrown: unknown): string {
  const { code } = thrown as NodeJS.ErrnoException;
  if (typeof code !== 'string') throw thrown;
  return code;
}
