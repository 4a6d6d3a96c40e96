import { annotateError, annotateReport } from '../../emit/github/lint.js';
import { errorMarkdown, reportMarkdown } from '../../emit/markdown/lint.js';
import { renderMessage } from '../../emit/messages.js';
import { repositoryPath } from '../../files/repository-path.js';
import type { ListFile } from '../../generated/core.js';
import { lintToSarif } from '../../index.js';
import {
  type Origin,
  type Printer,
  type PrinterOptions,
  remarkError,
  remarkOn,
  spaced,
} from './printer.js';

const NO_FILE = {
  en: 'This list is not in a file, so code scanning cannot show where its findings are. Save it with `forecall dump -o FILE`, and lint that.',
  ja: 'この一覧はファイルではないため、コードスキャンで指摘の場所を表示できません。`forecall dump -o FILE` で保存してから検査してください。',
};

/** The runner reads commands from stderr too, so a server's words go only into annotations. */
function github({ output }: PrinterOptions): Printer {
  const view = ({ name, path }: Origin) => ({ name, file: path && repositoryPath(path) });
  return {
    report: (report, list) => output.result((screen) => annotateReport(screen, report, view(list))),
    refuse: (error, from) => output.result((screen) => annotateError(screen, error, view(from))),
  };
}

function markdown(options: PrinterOptions): Printer {
  const { verbose } = options;
  const write = spaced(options.output.withoutColor());
  return {
    report(report, list) {
      write((screen) => reportMarkdown(screen, report, { file: list.name, verbose }));
      remarkOn(report, list, options);
    },
    refuse(error, origin) {
      write((screen) => errorMarkdown(screen, error, origin.name));
      remarkError(error, origin, options);
    },
  };
}

/** A log without the findings of an unreadable file would close their alerts, so there is none. */
function sarif(options: PrinterOptions): Printer {
  const { output, lint } = options;
  const files: ListFile[] = [];
  let isWhole = true;
  return {
    report(report, { name, path, text }) {
      files.push({ path: path ? repositoryPath(path) : name, text });
      if (!path) output.remark((screen) => renderMessage(screen, 'note', NO_FILE[lint.lang]));
      remarkOn(report, { name }, options);
    },
    refuse(error, origin) {
      isWhole = false;
      remarkError(error, origin, options);
    },
    finish() {
      if (!isWhole || files.length === 0) return;
      const result = lintToSarif(files, lint);
      if (!result.ok) throw new Error(result.error.message);
      output.json(result.sarif);
    },
  };
}

export const CI_PRINTERS = { github, markdown, sarif };
