import type { ComparedLists, InvalidInput } from '../../emit/emitter.js';
import { type Format, loadEmitter } from '../../emit/formats.js';
import { Output } from '../../emit/output.js';
import { displayName, type InputError, readInput } from '../../files/input.js';
import type { DiffInput, Impact, Lang } from '../../generated/core.js';
import { loadSettings, type SettingsFlags } from '../../settings/load.js';
import { diffRun } from '../../wasm/runs.js';
import { EXIT_CODES, ExitCode } from '../exit-code.js';
import { fileSource } from '../source.js';

export interface DiffFlags extends SettingsFlags {
  format: Format;
  failOn: Impact;
  verbose?: boolean;
  tool?: string;
  lang: Lang;
  maxBytes: number;
  maxTools: number;
}

type Paths = Record<DiffInput, string>;

export async function diff(paths: Paths, flags: DiffFlags): Promise<ExitCode> {
  const result = await compare(paths, flags);
  const output = new Output({ ...flags, verbose: flags.verbose || flags.tool !== undefined });
  await (await loadEmitter(flags.format)).diff(output, result);
  if (!result.ok) return ExitCode.error;
  return EXIT_CODES[result.run.verdict];
}

async function compare(paths: Paths, flags: DiffFlags): Promise<ComparedLists | InvalidInput> {
  const settings = await loadSettings('project', flags);
  if (!settings.ok) return invalid(settings.error, settings.error.file);
  const before = await readInput(paths.old, flags);
  if (!before.ok) return invalid({ ...before.error, input: 'old' }, paths.old);
  const after = await readInput(paths.new, flags);
  if (!after.ok) return invalid({ ...after.error, input: 'new' }, paths.new);

  const { lang, failOn, maxBytes, maxTools, tool } = flags;
  const options = {
    lang,
    failOn,
    maxBytes,
    maxTools,
    tool,
    settings: settings.text,
    settingsFile: settings.file,
  };
  const result = diffRun(before.text, after.text, fileSource(paths.new).file, options);
  if (!result.ok) return invalid(result.error, paths[result.error.input ?? 'old']);
  return {
    ...result,
    names: { old: displayName(paths.old), new: displayName(paths.new) },
  };
}

function invalid(error: InputError & { input?: DiffInput }, path: string): InvalidInput {
  return { ok: false, error, ...fileSource(path) };
}
