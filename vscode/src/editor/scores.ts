// A score above each tool, and what it is made of on hover.
import {
  CodeLens,
  commands,
  type Disposable,
  EventEmitter,
  Hover,
  languages,
  MarkdownString,
  type Position,
  Selection,
  window,
} from 'vscode';
import { hoverAt } from '../view/hover.js';
import { lensTitle } from '../view/labels.js';
import { JSON_FILES, lang, toRange } from './host.js';
import type { OpenLists } from './lists.js';

const SHOW_SCORE = 'forecall.showScore';

export function registerCodeLenses(lists: OpenLists): Disposable[] {
  const changes = new EventEmitter<void>();
  return [
    changes,
    lists.onDidChange(() => changes.fire()),
    commands.registerCommand(SHOW_SCORE, showHoverAt),
    languages.registerCodeLensProvider(JSON_FILES, {
      onDidChangeCodeLenses: changes.event,
      async provideCodeLenses(document) {
        return (await lists.of(document))?.tools.map((tool) => {
          const range = toRange(tool.head);
          const title = lensTitle(tool, lang);
          return new CodeLens(range, { title, command: SHOW_SCORE, arguments: [range.start] });
        });
      },
    }),
  ];
}

export function registerHovers(lists: OpenLists): Disposable[] {
  return [
    languages.registerHoverProvider(JSON_FILES, {
      async provideHover(document, position) {
        const line = document.lineAt(position).text;
        const list = await lists.of(document);
        const parts = list ? hoverAt(list, position, line, lang) : [];
        // A MarkdownString is untrusted, and without HTML, unless it is told otherwise.
        return parts.length > 0 ? new Hover(parts.map((part) => new MarkdownString(part))) : null;
      },
    }),
  ];
}

async function showHoverAt(position: Position): Promise<void> {
  if (!window.activeTextEditor) return;
  window.activeTextEditor.selection = new Selection(position, position);
  await commands.executeCommand('editor.action.showHover');
}
