import { writeFileSync } from 'node:fs';
import { systemErrorCode } from '../../baseline/errors.js';
import { paragraph } from '../../emit/context.js';
import type { Output } from '../../emit/output.js';
import { casesTemplate } from '../../eval/template.js';
import { STDIN } from '../../files/input.js';
import { STRINGS } from '../../locales/index.js';
import type { Tool } from '../../types.js';
import { ExitCode } from '../exit-code.js';
import { printText } from '../save.js';

/** `eval --init`. It never overwrites a file. */
export function initCases(output: Output, file: string, tools: Tool[]): ExitCode {
  const { eval: strings, connect } = STRINGS[output.lang];
  if (tools.length === 0) {
    output.message('error', strings.noTools);
    return ExitCode.error;
  }
  const text = casesTemplate(tools, /\.json$/i.test(file) ? 'json' : 'yaml', output.lang);
  if (file === STDIN) {
    printText(text);
    return ExitCode.passed;
  }
  try {
    writeFileSync(file, text, { flag: 'wx' });
  } catch (thrown) {
    const code = systemErrorCode(thrown);
    const message = code === 'EEXIST' ? strings.exists(file) : connect.cannotWrite(file, code);
    output.message('error', message);
    return ExitCode.error;
  }
  output.stderr((context) =>
    paragraph(context, `${strings.wrote(tools.length, file)} ${strings.replaceRequests}`),
  );
  return ExitCode.passed;
}
