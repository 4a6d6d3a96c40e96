// `diff` in the formats for CI, which are loaded only when asked for.

import type { DiffView } from '../emit/diff/changes.js';
import { annotateDiff } from '../emit/github/diff.js';
import { annotateError } from '../emit/github/lint.js';
import { locatorFor, NOWHERE } from '../emit/github/places.js';
import { diffMarkdown } from '../emit/markdown/diff.js';
import { errorMarkdown } from '../emit/markdown/lint.js';
import type { InputError } from '../files/input.js';
import { displayName, STDIN } from '../files/input.js';
import { repositoryPath } from '../files/repository-path.js';
import type { DiffInput, DiffReport } from '../generated/core.js';
import type { CiFormat } from './flags.js';
import { Output } from './output.js';

type View = DiffView & { format: CiFormat };

export function printDiff(
  report: DiffReport,
  { paths, newText }: { paths: Record<DiffInput, string>; newText: string },
  view: View,
): void {
  const notes = report.notes.map(
    ({ input, message }) => `${displayName(paths[input])}: ${message}`,
  );
  new Output(view.lang).withoutColor().result((screen) => {
    if (view.format === 'markdown') {
      return diffMarkdown(screen, report, {
        ...view,
        notes,
        files: [paths.old, paths.new].map(displayName),
      });
    }
    const locate = paths.new === STDIN ? NOWHERE : locatorFor(repositoryPath(paths.new), newText);
    return annotateDiff(screen, report, { ...view, notes, locate });
  });
}

export function printRefusal(error: InputError, path: string, { format, lang }: View): void {
  const [name, file] = [displayName(path), path === STDIN ? undefined : repositoryPath(path)];
  new Output(lang).result((screen) =>
    format === 'markdown'
      ? errorMarkdown(screen, error, name)
      : annotateError(screen, error, { name, file }),
  );
}
