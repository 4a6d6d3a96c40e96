// What every command does around a capture: the spinner, Ctrl-C, and warnings.

import type { Output } from '../emit/output.js';
import { renderWarning } from '../emit/text/messages.js';
import type { Lang } from '../generated/core.js';
import { STRINGS } from '../locales/index.js';
import type { Capture, CaptureOptions } from '../mcp/capture.js';
import type { CaptureWarning, Result } from '../mcp/errors.js';
import { describeTarget } from '../mcp/secrets/describe.js';
import type { Target } from '../mcp/types.js';
import { startSpinner } from './spinner.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Captures with a spinner. The SDK is loaded only now. */
export function captureLive(
  target: Target,
  options: Omit<CaptureOptions, 'signal'>,
  lang: Lang,
): Promise<Result<Capture>> {
  return interruptibly(async (signal) => {
    const stopSpinner = startSpinner(STRINGS[lang].connect.waiting(nameOf(target)));
    try {
      const { capture } = await import('../mcp/capture.js');
      return await capture(target, { ...options, signal });
    } finally {
      stopSpinner();
    }
  });
}

/** On a signal, lets `work` stop its servers, and then ends the process with that signal as a shell expects. */
export async function interruptibly<Value>(
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const controller = new AbortController();
  const abort = (name: NodeJS.Signals) => controller.abort(name);
  for (const name of SIGNALS) process.on(name, abort);
  try {
    return await work(controller.signal);
  } finally {
    for (const name of SIGNALS) process.off(name, abort);
    if (controller.signal.aborted) {
      // The store's lock library leaves a listener behind, which would keep the process alive.
      process.removeAllListeners(controller.signal.reason);
      process.kill(process.pid, controller.signal.reason);
    }
  }
}

/** What to call a server in a report. */
export function nameOf(target: Target): string {
  return target.name ?? describeTarget(target);
}

export function logWarnings(output: Output, warnings: CaptureWarning[]): void {
  for (const warning of warnings) output.stderr((context) => renderWarning(context, warning));
}
