import type { InvalidInput, LintedList, Source } from '../../emit/emitter.js';
import { type Format, loadEmitter } from '../../emit/formats.js';
import { Output } from '../../emit/output.js';
import { renderFailure, renderUnknownName } from '../../emit/text/messages.js';
import type { Input, InputError } from '../../files/input.js';
import type { Lang, LintOptions } from '../../generated/core.js';
import { lintToolsList } from '../../index.js';
import { loadSettings, type SettingsFlags } from '../../settings/load.js';
import { ExitCode } from '../exit-code.js';
import { fileSource, readSource } from '../source.js';
import type { ServerFlags } from '../target-flags.js';

type Options = LintOptions & { lang: Lang; maxBytes: number };
type List = LintedList | InvalidInput;

export type LintFlags = Omit<Options, 'settings'> &
  SettingsFlags & {
    target: ServerFlags;
    format: Format;
    json?: boolean;
    verbose?: boolean;
    tool?: string;
  };

export async function lint(flags: LintFlags): Promise<ExitCode> {
  const { target, format, json: _, verbose, tool, ...given } = flags;
  const output = new Output({ lang: given.lang, verbose });
  const emitter = await loadEmitter(format);
  const emit = async (lists: List[], isSeveral: boolean) => {
    await emitter.lint(output, { lists, isSeveral, isOneTool: tool !== undefined });
    return exitCodeOf(lists);
  };

  const settings = await loadSettings('project', given);
  if (!settings.ok) {
    return emit([{ ...settings, ...fileSource(settings.error.file) }], false);
  }
  const options = { ...given, settings: settings.text, settingsFile: settings.file };

  const lists: List[] = [];
  for (const one of eachTarget(target)) {
    const source = await readSource(one, { ...options, environment: 'inherit' });
    if (!source.ok) {
      await emitter.failure(output, source);
      if (format !== 'json') output.stderr((context) => renderFailure(context, source));
      return ExitCode.error;
    }
    const list = lintInput(source, options);
    if (tool === undefined || !list.ok) {
      lists.push(list);
      continue;
    }
    const known = list.report.tools.map(({ name }) => name);
    if (!known.includes(tool)) {
      output.stderr((context) =>
        renderUnknownName(context, context.strings.unknownTool(tool), { typed: tool, known }),
      );
      return ExitCode.error;
    }
    lists.push(narrowTo(tool, list));
  }
  return emit(lists, target.operands.length > 1);
}

/** One target for each distinct file. A server is a single target. */
function eachTarget(target: ServerFlags): ServerFlags[] {
  if (target.operands.length <= 1) return [target];
  return [...new Set(target.operands)].map((path) => ({ ...target, operands: [path] }));
}

function lintInput({ name, file, input }: Source & { input: Input }, options: Options): List {
  if (!input.ok) return { ...input, name, file };
  const result = lintToolsList(input.text, options);
  return result.ok
    ? { ...result, name, file, text: input.text, options }
    : { ok: false, error: asFileError(result.error), name, file };
}

/** The command has a code of its own for an empty file; the library calls it invalid JSON. */
function asFileError(error: InputError): InputError {
  const isEmpty = error.code === 'invalid_json' && error.cause === 'empty';
  return isEmpty ? { code: 'empty', message: error.message } : error;
}

function narrowTo(name: string, list: LintedList): LintedList {
  const tools = list.report.tools.filter((tool) => tool.name === name);
  return { ...list, report: { ...list.report, tools } };
}

function exitCodeOf(lists: List[]): ExitCode {
  if (!lists.every((list) => list.ok)) return ExitCode.error;
  const hasFailed = lists.some(({ report }) => report.failedGates.length > 0);
  return hasFailed ? ExitCode.failed : ExitCode.passed;
}
