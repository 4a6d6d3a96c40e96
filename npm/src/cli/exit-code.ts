import type { Verdict } from '../generated/core.js';

export const ExitCode = {
  passed: 0,
  /** A gate or a finding failed the list. */
  failed: 1,
  /** The job could not be done: bad usage, or bad input. */
  error: 2,
} as const;

export type ExitCode = (typeof ExitCode)[keyof typeof ExitCode];

export const EXIT_CODES: Record<Verdict, ExitCode> = {
  passed: ExitCode.passed,
  failed: ExitCode.failed,
  unchecked: ExitCode.error,
};
