import { type Failed, fileFailure, type Result } from '../../baseline/errors.js';
import type { Emitter } from '../../emit/emitter.js';
import { type Format, loadEmitter } from '../../emit/formats.js';
import { Output } from '../../emit/output.js';
import { renderFailure } from '../../emit/text/messages.js';
import { MAX_CASES_BYTES, parseCases } from '../../eval/cases.js';
import type { Evaluation } from '../../eval/result.js';
import type { List } from '../../eval/trial.js';
import { displayName, type Input, readInput } from '../../files/input.js';
import type { Lang } from '../../generated/core.js';
import { parseToolsList } from '../../index.js';
import { STRINGS } from '../../locales/index.js';
import { evalRun } from '../../wasm/runs.js';
import { initCases } from '../eval/init.js';
import { EXIT_CODES, ExitCode } from '../exit-code.js';
import { fail } from '../fail.js';
import { writeReports } from '../lint/report-files.js';
import type { ReportFile } from '../lint/report-flag.js';
import { fileSource, readSource } from '../source.js';
import type { ServerFlags } from '../target-flags.js';

const DEFAULT_KEY_VARIABLE = 'FORECALL_API_KEY';

export interface EvalFlags {
  target: ServerFlags;
  cases: string;
  init?: boolean;
  top?: number;
  base?: string;
  failUnder?: number;
  model?: string;
  baseUrl?: string;
  apiKeyEnv?: string;
  trials: number;
  concurrency: number;
  format: Format;
  report?: ReportFile[];
  verbose?: boolean;
  lang: Lang;
  maxBytes: number;
  maxTools: number;
}

type ParsedList = List & { text: string };

export async function evaluate(flags: EvalFlags): Promise<ExitCode> {
  const output = new Output(flags);
  const strings = STRINGS[flags.lang].eval;
  const apiKey = takeVariable(flags.apiKeyEnv ?? DEFAULT_KEY_VARIABLE);
  if (flags.apiKeyEnv !== undefined && !apiKey) {
    output.message('error', strings.noKey);
    return ExitCode.error;
  }

  const list = await readTarget(flags);
  if (flags.init) return list.ok ? initCases(output, flags.cases, list.tools) : fail(list, flags);

  const result = list.ok ? await runCases(list, flags, apiKey) : list;
  const emit = (emitter: Emitter, to: Output) =>
    result.ok ? emitter.eval(to, result) : emitter.failure(to, result);
  await emit(await loadEmitter(flags.format), output);
  const isWritten = await writeReports(flags.report ?? [], flags, emit);
  if (!result.ok) {
    output.stderr((context) => renderFailure(context, result));
    return ExitCode.error;
  }
  if (result.run.verdict === 'unchecked') {
    output.message('error', result.summary?.error?.message ?? strings.nothingToSearch);
  }
  return isWritten ? EXIT_CODES[result.run.verdict] : ExitCode.error;
}

/** Removes the variable, so that a server that we start does not inherit the key. */
function takeVariable(name: string): string | undefined {
  const value = process.env[name]?.trim();
  delete process.env[name];
  return value || undefined;
}

async function readTarget(flags: EvalFlags): Promise<Result<ParsedList>> {
  const source = await readSource(flags.target, { ...flags, environment: 'inherit' });
  return source.ok ? parseList(source.input, source.name, flags) : source;
}

function parseList(
  input: Input,
  name: string,
  { lang, maxBytes, maxTools }: EvalFlags,
): Result<ParsedList> {
  if (!input.ok) return fileFailure(input.error, name);
  const parsed = parseToolsList(input.text, { lang, maxBytes, maxTools });
  return parsed.ok ? { ...parsed, text: input.text } : fileFailure(parsed.error, name);
}

async function runCases(
  list: ParsedList,
  flags: EvalFlags,
  apiKey?: string,
): Promise<({ ok: true } & Evaluation) | Failed> {
  const { lang, model, baseUrl, top, failUnder, maxBytes, maxTools } = flags;
  const source = fileSource(flags.cases);
  const input = await readInput(flags.cases, { lang, maxBytes: MAX_CASES_BYTES });
  const names = list.tools.map(({ name }) => name);
  const parsed = input.ok ? parseCases(input.text, names, lang) : input;
  if (!parsed.ok) return fileFailure(parsed.error, source.name);

  const base =
    flags.base === undefined
      ? undefined
      : parseList(await readInput(flags.base, flags), displayName(flags.base), flags);
  if (base && !base.ok) return base;

  const ask = async (endpoint: { model: string; baseUrl: string }) => {
    const { askModel } = await import('../eval/ask-model.js');
    return askModel({ list, base }, parsed.cases, { ...flags, ...endpoint, apiKey });
  };
  const asked =
    model === undefined || baseUrl === undefined ? undefined : await ask({ model, baseUrl });
  const result = evalRun(list.text, (asked ?? parsed).cases, {
    lang,
    top,
    failUnder,
    maxBytes,
    maxTools,
    base: base?.text,
    casesFile: source.file,
  });
  if (!result.ok) return fileFailure(result.error, source.name);
  return { ...result, ...source, summary: asked?.summary };
}
