import { renderChanges, renderVerdict } from '../../emit/diff/changes.js';
import { stack } from '../../emit/layout.js';
import { renderInputError, renderMessage } from '../../emit/messages.js';
import type { Screen } from '../../emit/screen.js';
import { renderSettings } from '../../emit/settings.js';
import type { InputError } from '../../files/input.js';
import { displayName, readInput } from '../../files/input.js';
import type { DiffInput, Impact, Lang } from '../../generated/core.js';
import { diffToolsLists } from '../../index.js';
import { loadSettings, type SettingsFlags } from '../../settings/load.js';
import { ExitCode } from '../exit-code.js';
import type { CiFormat } from '../flags.js';
import { Output } from '../output.js';

export interface DiffFlags extends SettingsFlags {
  format: 'text' | 'json' | CiFormat;
  failOn: Impact;
  verbose?: boolean;
  lang: Lang;
  maxBytes: number;
  maxTools: number;
}

export async function diff(paths: Record<DiffInput, string>, flags: DiffFlags): Promise<ExitCode> {
  const { format, verbose = false, ...options } = flags;
  const { lang } = options;
  const output = new Output(lang);
  const refuse = async (error: InputError & { input?: DiffInput }, file: string) => {
    if (format === 'json') output.json({ error });
    else if (format === 'text')
      output.remark((screen) => renderInputError(screen, error, displayName(file)));
    else (await import('../diff-ci.js')).printRefusal(error, file, { format, lang, verbose });
    return ExitCode.error;
  };

  const settings = await loadSettings('project', flags);
  if (!settings.ok) return refuse(settings.error, settings.error.file);
  const before = await readInput(paths.old, options);
  if (!before.ok) return refuse({ ...before.error, input: 'old' }, paths.old);
  const after = await readInput(paths.new, options);
  if (!after.ok) return refuse({ ...after.error, input: 'new' }, paths.new);

  const result = diffToolsLists(before.text, after.text, {
    ...options,
    settings: settings.text,
    settingsFile: settings.file,
  });
  if (!result.ok) return refuse(result.error, paths[result.error.input ?? 'old']);

  const { report } = result;
  const exitCode = report.failed ? ExitCode.failed : ExitCode.passed;
  if (format === 'github' || format === 'markdown') {
    const { printDiff } = await import('../diff-ci.js');
    printDiff(report, { paths, newText: after.text }, { format, lang, verbose });
    return exitCode;
  }
  const notes = (screen: Screen) =>
    report.notes.flatMap(({ input, message }) =>
      renderMessage(screen, 'note', `${displayName(paths[input])}: ${message}`),
    );
  if (format === 'json') {
    output.json(report);
    if (report.notes.length > 0) output.remark(notes);
  } else {
    output.result((screen) =>
      stack(renderChanges(screen, report, { lang, verbose }), [
        ...notes(screen),
        ...renderSettings(screen, report.appliedSettings),
        ...renderVerdict(screen, report, lang),
      ]),
    );
  }
  return exitCode;
}
