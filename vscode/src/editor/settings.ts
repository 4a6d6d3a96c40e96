import { Uri, workspace } from 'vscode';

export const SETTINGS_FILE = 'forecall.config.json';

export interface Settings {
  uri: Uri;
  text: string;
}

/**
 * The nearest settings at or above a list, unsaved edits included. In Restricted Mode there are
 * none, so that a stranger's repository cannot silence a finding.
 */
export async function findSettings(list: Uri): Promise<Settings | undefined> {
  if (!workspace.isTrusted) return undefined;
  const folder =
    list.scheme === 'untitled' ? workspace.workspaceFolders?.[0]?.uri : Uri.joinPath(list, '..');
  for (const uri of folder ? candidates(folder) : []) {
    if (await succeeds(workspace.fs.stat(uri))) return { uri, text: await read(uri) };
  }
  return undefined;
}

function candidates(folder: Uri): Uri[] {
  const parent = Uri.joinPath(folder, '..');
  const above = parent.path === folder.path ? [] : candidates(parent);
  return [Uri.joinPath(folder, SETTINGS_FILE), ...above];
}

function succeeds(attempt: Thenable<unknown>): Thenable<boolean> {
  return attempt.then(
    () => true,
    () => false,
  );
}

/** A file that will not open counts as empty, which the library refuses: it is not passed over. */
function read(uri: Uri): Thenable<string> {
  return workspace.openTextDocument(uri).then(
    (document) => document.getText(),
    () => '',
  );
}
