import type {
  ToolsListError as CoreError,
  DiffInput,
  DiffReport,
  EvalReport,
  Handshake,
  Issue,
  LintReport,
  ScanReport,
  Verdict,
} from './generated/core.js';

export type JsonValue = null | boolean | number | string | JsonValue[] | JsonObject;
export type JsonObject = { [key: string]: JsonValue };

export interface ToolAnnotations {
  title?: string;
  readOnlyHint?: boolean;
  destructiveHint?: boolean;
  idempotentHint?: boolean;
  openWorldHint?: boolean;
}

/** A tool's definition. A field that was `null` is absent. */
export interface Tool {
  name: string;
  title?: string;
  description?: string;
  inputSchema?: JsonObject;
  outputSchema?: JsonObject;
  annotations?: ToolAnnotations;
}

/** A finding about one tool. */
export type ToolIssue = Issue;
/** A finding about the list as a whole. */
export type ServerIssue = Issue;

/**
 * Why a list was refused. `not_text` means that the argument was not a string, and
 * `internal_error` that the core ran out of memory or has a bug.
 */
export type ToolsListError =
  | CoreError
  | { code: 'not_text' | 'internal_error'; message: string; line?: never; column?: never };

export type SnakeCaseKey = Extract<CoreError, { code: 'snake_case_keys' }>['keys'][number];

export type LintResult = { ok: true; report: LintReport } | { ok: false; error: ToolsListError };

export type ScanResult = { ok: true; report: ScanReport } | { ok: false; error: ToolsListError };

export type HashResult = { ok: true; hash: string } | { ok: false; error: ToolsListError };

export type SarifResult = { ok: true; sarif: JsonObject } | { ok: false; error: ToolsListError };

export type ToolsListResult =
  { ok: true; tools: Tool[]; handshake?: Handshake } | { ok: false; error: ToolsListError };

/** An error's `input` says which of the two texts was refused. */
export type DiffResult =
  { ok: true; report: DiffReport } | { ok: false; error: ToolsListError & { input?: DiffInput } };

/** A request, and what it should lead to. A search reads only `request` and `tool`. */
export interface EvalCase {
  request: string;
  /** `null` if no tool should be called. */
  tool: string | null;
  /** The call must have these, and may have others. */
  arguments?: JsonObject;
  /** Look-ups that may come first. */
  before?: string[];
}

export type EvalResult =
  { ok: true; verdict: Verdict; report: EvalReport } | { ok: false; error: ToolsListError };

/** A tool list, and where it is kept. */
export interface ListFile {
  /** With forward slashes, and from the repository's root if code scanning is to find it. */
  path: string;
  text: string;
}
