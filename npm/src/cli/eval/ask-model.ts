import type { Case } from '../../eval/cases.js';
import { type ModelOptions, runModel } from '../../eval/model.js';
import type { List } from '../../eval/trial.js';
import { STRINGS } from '../../locales/index.js';
import { startSpinner } from '../spinner.js';

/** A log gets this many lines of progress at most. */
const PROGRESS_LINES = 10;

/** Runs the cases with progress on stderr. Ctrl-C ends the run, and a second one the process. */
export async function askModel(
  lists: { list: List; base?: List },
  cases: Case[],
  options: Omit<ModelOptions, 'signal' | 'onProgress'>,
): ReturnType<typeof runModel> {
  let progress = '';
  const onProgress = (done: number, total: number) => {
    progress = STRINGS[options.lang].eval.progress(done, total);
    const isDue = done % Math.ceil(total / PROGRESS_LINES) === 0;
    if (isDue && !process.stderr.isTTY) process.stderr.write(`${progress}\n`);
  };
  const interruption = new AbortController();
  const interrupt = () => interruption.abort();
  process.once('SIGINT', interrupt);
  const stopSpinner = startSpinner(() => progress);
  try {
    return await runModel(lists, cases, { ...options, signal: interruption.signal, onProgress });
  } finally {
    stopSpinner();
    process.off('SIGINT', interrupt);
  }
}
