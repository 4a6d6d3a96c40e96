import type { Lang, LintOptions, LintReport } from '../../generated/core.js';
import { lintToolsList } from '../../index.js';
import { renderReport, renderTools } from '../../render/lint/report.js';
import {
  type InputError,
  renderInputError,
  renderMessage,
  renderUnknownName,
} from '../../render/messages.js';
import { loadSettings, type SettingsFlags } from '../../settings/load.js';
import { ExitCode } from '../exit-code.js';
import type { Input } from '../input.js';
import { Output } from '../output.js';
import { readSource } from '../source.js';
import type { ServerFlags } from '../target-flags.js';

type Options = LintOptions & { lang: Lang; maxBytes: number };
export type LintFlags = Omit<Options, 'settings'> &
  SettingsFlags & {
    target: ServerFlags;
    json?: boolean;
    verbose?: boolean;
    tool?: string;
  };

export async function lint(flags: LintFlags): Promise<ExitCode> {
  const { target, json, verbose = false, tool, ...options } = flags;
  const output = new Output(options.lang);
  const refuse = (error: InputError, file: string) => {
    if (json) output.json({ error });
    else output.remark((screen) => renderInputError(screen, error, file));
    return ExitCode.error;
  };
  const settings = await loadSettings('project', options);
  if (!settings.ok) return refuse(settings.error, settings.error.file);

  const source = await readSource(target, { ...options, json, environment: 'inherit' });
  if (!source) return ExitCode.error;
  const file = source.name;

  const result = lintInput(source.input, { ...options, settings: settings.text });
  if (!result.ok) return refuse(result.error, file);

  const report = tool === undefined ? result.report : narrowTo(tool, result.report);
  if (tool !== undefined && report.tools.length === 0) {
    const names = { typed: tool, known: result.report.tools.map(({ name }) => name) };
    output.remark((screen) => renderUnknownName(screen, screen.strings.unknownTool(tool), names));
    return ExitCode.error;
  }

  if (json) output.json(report);
  else if (tool === undefined)
    output.result((screen) =>
      renderReport(screen, report, { file, verbose, settings: settings.file }),
    );
  else output.result((screen) => renderTools(screen, report, file));

  for (const { message } of report.notices) {
    output.remark((screen) => renderMessage(screen, 'note', message));
  }
  for (const { message } of report.failedGates) {
    output.remark((screen) => renderMessage(screen, 'failed', message));
  }
  return report.failedGates.length > 0 ? ExitCode.failed : ExitCode.passed;
}

function lintInput(
  input: Input,
  options: Options,
): { ok: true; report: LintReport } | { ok: false; error: InputError } {
  if (!input.ok) return input;
  const result = lintToolsList(input.text, options);
  // The command has a code of its own for an empty file; the library calls it invalid JSON.
  if (!result.ok && result.error.code === 'invalid_json' && result.error.cause === 'empty') {
    return { ok: false, error: { code: 'empty', message: result.error.message } };
  }
  return result;
}

function narrowTo(name: string, report: LintReport): LintReport {
  return { ...report, tools: report.tools.filter((tool) => tool.name === name) };
}
