// What a person is told on stderr about a list, whatever stdout holds.
import type { InvalidInput, LintedList, LintResults } from './emitter.js';
import type { Output } from './output.js';
import { renderInputError } from './text/messages.js';

export function logInvalidInput(output: Output, { error, name }: InvalidInput): void {
  output.stderr((context) => renderInputError(context, error, name));
}

/** The list's error, or its notices and failed gates. Among several lists, each names its own. */
export function logList(
  output: Output,
  list: LintedList | InvalidInput,
  { isSeveral }: LintResults,
): void {
  if (!list.ok) {
    logInvalidInput(output, list);
    return;
  }
  const prefix = isSeveral ? `${list.name}: ` : '';
  for (const { message } of list.report.notices) output.message('note', prefix + message);
  for (const { message } of list.report.failedGates) output.message('failed', prefix + message);
}
