import { Uri, workspace } from 'vscode';
import type { Options } from '../view/analysis.js';

export const SETTINGS_FILE = 'forecall.config.json';

export interface Settings {
  uri: Uri;
  text: string;
}

/**
 * The nearest settings at or above a list and within its repository, unsaved edits included. In
 * Restricted Mode there are none, so that an untrusted repository cannot silence a finding.
 */
export async function findSettings(list: Uri): Promise<Settings | undefined> {
  if (!workspace.isTrusted) return undefined;
  const folder =
    list.scheme === 'untitled' ? workspace.workspaceFolders?.[0]?.uri : Uri.joinPath(list, '..');
  return folder && nearest(folder);
}

/** The library's options for these settings. */
export function settingsOptions(settings?: Settings): Omit<Options, 'lang'> {
  return settings
    ? { settings: settings.text, settingsFile: workspace.asRelativePath(settings.uri) }
    : {};
}

async function nearest(folder: Uri): Promise<Settings | undefined> {
  const uri = Uri.joinPath(folder, SETTINGS_FILE);
  if (await exists(uri)) return { uri, text: await read(uri) };
  const parent = Uri.joinPath(folder, '..');
  const isLast = parent.path === folder.path || (await exists(Uri.joinPath(folder, '.git')));
  return isLast ? undefined : nearest(parent);
}

function exists(uri: Uri): Thenable<boolean> {
  return workspace.fs.stat(uri).then(
    () => true,
    () => false,
  );
}

/** An unreadable file counts as empty, so that the library reports it and it is not silently skipped. */
function read(uri: Uri): Thenable<string> {
  return workspace.openTextDocument(uri).then(
    (document) => document.getText(),
    () => '',
  );
}
