import type { PinState } from '../../discovery/pin-state.js';
import type { PinStatus, ServerStatus } from '../../generated/core.js';
import { counted, grouped } from '../../text/numbers.js';

export const servers = {
  state: {
    pinned: 'pinned',
    pending: 'awaits approval',
    unpinned: 'not pinned',
    error: 'error',
    untrusted: 'not trusted',
    disabled: 'turned off',
    rejected: 'rejected in its client',
    blocked: 'blocked in its client',
    sandboxed: 'needs its sandbox',
    extension: 'run by an extension',
    project_gone: 'project is gone',
    settings: 'unchecked, by your settings',
    unsupported: 'unsupported transport',
  } satisfies Record<PinState['state'], string>,
  status: {
    pinned: 'first pin',
    renewed: 'pinned again',
    unchanged: 'unchanged',
    changed: 'changed',
    refused: 'not pinned',
    missing: 'no baseline',
    declined: 'declined',
  } satisfies Record<PinStatus, string>,
  verdict: {
    passed: 'passed',
    failed: 'failed',
    unchecked: 'not checked',
    skipped: 'skipped',
  } satisfies Record<ServerStatus, string>,

  guarded: 'guarded',
  across: 'Across servers',
  none: 'No servers were found in the configs of the clients that Forecall knows. For another, pass --config FILE to check.',
  nothingChecked: 'Nothing was checked.',
  toPin: 'To pin and check them: forecall check --all',
  alone: 'To check it alone, with those flags:',
  progress: (done: number, total: number, labels: string[]) =>
    `${done}/${total}  Waiting for ${labels.join(', ')}`,
  tally: (total: number, counts: [number, string][]) =>
    `${counted(total, 'server')}: ${counts.map(([count, word]) => `${grouped(count)} ${word}`).join(', ')}.`,
  tokens: (count: string) => `${count} tokens`,
  acrossFailed: 'A finding across servers fails the check.',
  unreadable: (count: number) =>
    `${counted(count, 'config')} could not be read, so some servers may be missing.`,
  cost: (tokens: string) => `The definitions take ${tokens} in all.`,
  untrusted: (count: number) =>
    `--all skips ${counted(count, 'server')} from the project's configs, which whoever wrote the repository controls. Read them, and pass --trust-project to start them.`,
  unsaved: (reason: string) =>
    `The servers' labels and your trust could not be recorded (${reason}), so they hold for this run only.`,
};
