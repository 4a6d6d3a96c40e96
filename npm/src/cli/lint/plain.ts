import { renderReport, renderTools } from '../../emit/lint/report.js';
import { type Printer, type PrinterOptions, remarkError, remarkOn, spaced } from './printer.js';

function text(options: PrinterOptions): Printer {
  const { verbose } = options;
  const write = spaced(options.output);
  return {
    report(report, list) {
      write((screen) =>
        options.isOneTool
          ? renderTools(screen, report, list.name)
          : renderReport(screen, report, { file: list.name, verbose }),
      );
      remarkOn(report, list, options);
    },
    refuse: (error, origin) => remarkError(error, origin, options),
  };
}

/** One list gives its report. Several give an array, in which each names its file. */
function json(options: PrinterOptions): Printer {
  const { output, isSeveral } = options;
  const results: object[] = [];
  const add = (file: string, result: object) =>
    isSeveral ? results.push({ file, ...result }) : output.json(result);
  return {
    report(report, list) {
      add(list.name, report);
      remarkOn(report, list, options);
    },
    refuse: (error, origin) => add(origin.name, { error }),
    finish: () => isSeveral && output.json(results),
  };
}

export const PLAIN_PRINTERS = { text, json };
