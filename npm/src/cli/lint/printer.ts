import { renderInputError, renderMessage } from '../../emit/messages.js';
import type { InputError } from '../../files/input.js';
import type { Lang, LintOptions, LintReport } from '../../generated/core.js';
import type { Output } from '../output.js';

/** Where a text came from. Stdin and a live server have no path. */
export interface Origin {
  name: string;
  path?: string;
}

/** One of `lint`'s formats. It is told about each list in turn, and then that there are no more. */
export interface Printer {
  report(report: LintReport, list: Origin & { text: string }): void;
  refuse(error: InputError, origin: Origin): void;
  finish?(): void;
}

export interface PrinterOptions {
  output: Output;
  lint: LintOptions & { lang: Lang };
  isSeveral: boolean;
  verbose: boolean;
  isOneTool: boolean;
}

/** Notices and failed gates, on stderr. Among several lists, each says which one it is about. */
export function remarkOn(report: LintReport, origin: Origin, options: PrinterOptions): void {
  const say = (kind: 'note' | 'failed', message: string) => {
    const text = options.isSeveral ? `${origin.name}: ${message}` : message;
    options.output.remark((screen) => renderMessage(screen, kind, text));
  };
  for (const { message } of report.notices) say('note', message);
  for (const { message } of report.failedGates) say('failed', message);
}

export function remarkError(error: InputError, origin: Origin, { output }: PrinterOptions): void {
  output.remark((screen) => renderInputError(screen, error, origin.name));
}

/** Writes results with a blank line between one and the next. */
export function spaced(output: Output): Output['result'] {
  let count = 0;
  return (render) => output.result((screen) => [...(count++ > 0 ? [''] : []), ...render(screen)]);
}
