import type { Emitter } from '../../emit/emitter.js';
import { loadEmitter } from '../../emit/formats.js';
import { Output, type OutputOptions } from '../../emit/output.js';
import { saveFile } from '../save.js';
import type { ReportFile } from './report-flag.js';

/** Writes to each file what its format would print on stdout. Returns whether all were written. */
export async function writeReports(
  reports: ReportFile[],
  options: OutputOptions,
  emit: (emitter: Emitter, output: Output) => void | Promise<void>,
): Promise<boolean> {
  let isWritten = true;
  for (const { format, path } of reports) {
    const chunks: string[] = [];
    // A file has no colour, whatever FORCE_COLOR says. The main format has already written to stderr.
    const sinks = {
      stdout: { hasColor: false, write: (text: string) => chunks.push(text) },
      stderr: { write() {} },
    };
    await emit(await loadEmitter(format), new Output(options, sinks));
    if (chunks.length > 0 && !saveFile(new Output(options), path, chunks.join('')))
      isWritten = false;
  }
  return isWritten;
}
