// The command that compares the file in the editor with an older list or a baseline.
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { escapeText, LIMITS } from 'forecall/inline';
import {
  commands,
  type Disposable,
  type QuickPickItem,
  type TextDocument,
  Uri,
  ViewColumn,
  window,
  workspace,
} from 'vscode';
import { comparisonPage, errorPage } from '../view/comparison.js';
import { lang, strings } from './host.js';
import type { OpenLists } from './lists.js';
import { findSettings, settingsOptions } from './settings.js';

const BASELINES = '**/{.forecall/baselines,.guardbee/tool-baselines}/*.json';

/** Without a `uri`, it opens the file dialog. */
type Choice = QuickPickItem & { uri?: Uri };
type Content = { text: string } | { fault: string };

export function registerCompareCommand(lists: OpenLists): Disposable[] {
  const compare = async () => {
    const document = window.activeTextEditor?.document;
    const older = document && (await chooseOlder(lists, document));
    if (!document || !older) return;
    const html = await pageFor(older, document);
    const title = strings.changesIn(nameOf(document.uri));
    window.createWebviewPanel('forecall.comparison', title, ViewColumn.Beside).webview.html = html;
  };
  return [commands.registerCommand('forecall.compare', compare)];
}

async function pageFor(older: Uri, document: TextDocument): Promise<string> {
  const content = await read(older);
  if ('fault' in content) return errorPage(nameOf(older), content.fault, lang);
  return comparisonPage(
    { name: nameOf(older), text: content.text },
    { name: nameOf(document.uri), text: document.getText() },
    { lang, ...settingsOptions(await findSettings(document.uri)) },
  );
}

async function chooseOlder(lists: OpenLists, current: TextDocument): Promise<Uri | undefined> {
  const choice = await window.showQuickPick(choices(lists, current), {
    placeHolder: strings.pickOlder,
  });
  if (!choice || choice.uri) return choice?.uri;
  const defaultUri = current.isUntitled ? undefined : Uri.joinPath(current.uri, '..');
  return (await window.showOpenDialog({ title: strings.pickOlder, defaultUri }))?.[0];
}

async function choices(lists: OpenLists, current: TextDocument): Promise<Choice[]> {
  const found: Choice[] = [];
  for (const uri of await workspace.findFiles(BASELINES)) {
    const label = withIcon('pin', labelIn(await read(uri)) ?? nameOf(uri));
    found.push({ uri, label, description: strings.baseline });
  }
  for (const other of workspace.textDocuments) {
    if (other === current || !(await lists.of(other))) continue;
    found.push({ uri: other.uri, label: withIcon('json', nameOf(other.uri)) });
  }
  return [...found, { label: withIcon('folder-opened', strings.browse) }];
}

/** A damaged baseline is still offered, and comparing with it says what is wrong. */
function labelIn(baseline: Content): string | undefined {
  try {
    const { target } = 'text' in baseline ? JSON.parse(baseline.text) : {};
    return typeof target === 'string' ? target : undefined;
  } catch {
    return undefined;
  }
}

/** The editor's text if the file is open, or else the file's: opening it would report its problems. */
async function read(uri: Uri): Promise<Content> {
  const open = workspace.textDocuments.find((document) => `${document.uri}` === `${uri}`);
  if (open) return { text: open.getText() };
  try {
    if ((await workspace.fs.stat(uri)).size > LIMITS.maxBytes) return { fault: strings.tooLarge };
    const bytes = await workspace.fs.readFile(uri);
    return {
      text: new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes),
    };
  } catch {
    return { fault: strings.unreadable };
  }
}

function withIcon(icon: string, text: string): string {
  return `$(${icon}) ${escapeText(text).replaceAll('$(', '\\$(')}`;
}

function nameOf(uri: Uri): string {
  return workspace.asRelativePath(uri);
}
