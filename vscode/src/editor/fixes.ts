import {
  CodeAction,
  CodeActionKind,
  type CodeActionProvider,
  type Disposable,
  languages,
  type Uri,
  WorkspaceEdit,
} from 'vscode';
import type { Problem } from '../view/analysis.js';
import { toDiagnostic } from './diagnostics.js';
import { JSON_FILES, strings, toRange } from './host.js';
import type { Lists } from './lists.js';

type Misspelt = Problem & { rename: string };

/** Renames a snake_case key, or all of them. */
export function offerFixes(lists: Lists): Disposable[] {
  const provider: CodeActionProvider = {
    async provideCodeActions(document, range) {
      const { problems = [] } = (await lists.of(document)) ?? {};
      const all = problems.filter((problem): problem is Misspelt => problem.rename !== undefined);
      const here = all.find(({ extent }) => toRange(extent).intersection(range));
      if (!here) return [];
      const one = renaming(strings.rename(here.rename), document.uri, [here]);
      one.isPreferred = true;
      one.diagnostics = [toDiagnostic(here)];
      if (all.length === 1) return [one];
      return [one, renaming(strings.renameAll(all.length), document.uri, all)];
    },
  };
  const metadata = { providedCodeActionKinds: [CodeActionKind.QuickFix] };
  return [languages.registerCodeActionsProvider(JSON_FILES, provider, metadata)];
}

function renaming(title: string, uri: Uri, keys: Misspelt[]): CodeAction {
  const action = new CodeAction(title, CodeActionKind.QuickFix);
  action.edit = new WorkspaceEdit();
  for (const { extent, rename } of keys) action.edit.replace(uri, toRange(extent), `"${rename}"`);
  return action;
}
