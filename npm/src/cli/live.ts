// What every command does around a capture: the spinner, Ctrl-C, and what is said afterwards.

import { renderConnectError, renderWarning } from '../emit/connect/messages.js';
import type { Lang } from '../generated/core.js';
import { describeError } from '../locales/errors.js';
import { STRINGS } from '../locales/index.js';
import type { Capture, CaptureOptions } from '../mcp/capture.js';
import type { CaptureWarning, ConnectError, Result } from '../mcp/errors.js';
import { describeTarget } from '../mcp/secrets/describe.js';
import type { Target } from '../mcp/types.js';
import { Output } from './output.js';
import { startSpinner } from './spinner.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Captures for a person who is waiting. The SDK is loaded only now. */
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

/** On a signal, lets `work` stop its servers, and then dies of that signal as a shell expects. */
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
      // The store's lock library leaves a listener behind, which would let us run on.
      process.removeAllListeners(controller.signal.reason);
      process.kill(process.pid, controller.signal.reason);
    }
  }
}

/** What to call a server in a report. */
export function nameOf(target: Target): string {
  return target.name ?? describeTarget(target);
}

/** With `json`, the error is the result; otherwise it goes to stderr. */
export function reportError(error: ConnectError, { lang, json }: { lang: Lang; json?: boolean }) {
  const output = new Output(lang);
  if (json) output.json({ error: { ...error, message: describeError(error, lang) } });
  else output.remark((screen) => renderConnectError(screen, error, lang));
}

export function reportWarnings(warnings: CaptureWarning[], lang: Lang): void {
  const output = new Output(lang);
  for (const warning of warnings) {
    output.remark((screen) => renderWarning(screen, warning, lang));
  }
}
