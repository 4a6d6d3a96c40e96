import { renderUnknownName } from '../../emit/messages.js';
import type { InputError } from '../../files/input.js';
import type { Lang, LintOptions, LintReport } from '../../generated/core.js';
import { lintToolsList } from '../../index.js';
import { loadSettings, type SettingsFlags } from '../../settings/load.js';
import { ExitCode } from '../exit-code.js';
import type { CiFormat } from '../flags.js';
import { PLAIN_PRINTERS } from '../lint/plain.js';
import type { Printer, PrinterOptions } from '../lint/printer.js';
import { Output } from '../output.js';
import { readSource } from '../source.js';
import type { ServerFlags } from '../target-flags.js';

type Options = LintOptions & { lang: Lang; maxBytes: number };
type Format = 'text' | 'json' | 'sarif' | CiFormat;
export type LintFlags = Omit<Options, 'settings'> &
  SettingsFlags & {
    target: ServerFlags;
    format: Format;
    json?: boolean;
    verbose?: boolean;
    tool?: string;
  };

interface Job {
  options: Options;
  printer: Printer;
  output: Output;
  format: Format;
  tool?: string;
}

export async function lint(flags: LintFlags): Promise<ExitCode> {
  const { target, format, json: _, verbose = false, tool, ...chosen } = flags;
  const output = new Output(chosen.lang);
  const settings = await loadSettings('project', chosen);
  const found = settings.ok ? settings : undefined;
  const options = { ...chosen, settings: found?.text, settingsFile: found?.file };
  const printer = await printerFor(format, {
    output,
    lint: options,
    isSeveral: settings.ok && target.operands.length > 1,
    isOneTool: tool !== undefined,
    verbose,
  });
  if (!settings.ok) {
    printer.refuse(settings.error, { name: settings.error.file, path: settings.error.file });
    return ExitCode.error;
  }

  let worst: ExitCode = ExitCode.passed;
  for (const one of separately(target)) {
    const code = await lintOne(one, { options, printer, output, format, tool });
    if (code > worst) worst = code;
  }
  printer.finish?.();
  return worst;
}

async function printerFor(format: Format, options: PrinterOptions): Promise<Printer> {
  if (format === 'text' || format === 'json') return PLAIN_PRINTERS[format](options);
  const { CI_PRINTERS } = await import('../lint/ci.js');
  return CI_PRINTERS[format](options);
}

function separately(target: ServerFlags): ServerFlags[] {
  if (target.operands.length <= 1) return [target];
  return [...new Set(target.operands)].map((path) => ({ ...target, operands: [path] }));
}

async function lintOne(target: ServerFlags, job: Job): Promise<ExitCode> {
  const { options, printer, output, tool } = job;
  const json = job.format === 'json';
  const source = await readSource(target, { ...options, json, environment: 'inherit' });
  if (!source) return ExitCode.error;
  const { input, ...origin } = source;
  const refuse = (error: InputError) => {
    printer.refuse(error, origin);
    return ExitCode.error;
  };
  if (!input.ok) return refuse(input.error);

  const result = lintToolsList(input.text, options);
  if (!result.ok) return refuse(asFileError(result.error));

  const report = tool === undefined ? result.report : narrowTo(tool, result.report);
  if (tool !== undefined && report.tools.length === 0) {
    const names = { typed: tool, known: result.report.tools.map(({ name }) => name) };
    output.remark((screen) => renderUnknownName(screen, screen.strings.unknownTool(tool), names));
    return ExitCode.error;
  }
  printer.report(report, { ...origin, text: input.text });
  return report.failedGates.length > 0 ? ExitCode.failed : ExitCode.passed;
}

/** The command has a code of its own for an empty file; the library calls it invalid JSON. */
function asFileError(error: InputError): InputError {
  const isEmpty = error.code === 'invalid_json' && error.cause === 'empty';
  return isEmpty ? { code: 'empty', message: error.message } : error;
}

function narrowTo(name: string, report: LintReport): LintReport {
  return { ...report, tools: report.tools.filter((tool) => tool.name === name) };
}
