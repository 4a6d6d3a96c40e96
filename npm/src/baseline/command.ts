// Commands for a person to copy into a shell.
import { resolve } from 'node:path';
import { quote } from 'shlex';
import type { PinReport } from '../generated/core.js';
import { escapeText } from '../text/escape.js';
import { core } from '../wasm/core.js';
import type { Context } from './context.js';
import { ownCommand } from './own-command.js';

/** cmd.exe knows only double quotes, and in them PowerShell too leaves a backslash alone. */
export function shellWord(word: string): string {
  if (process.platform !== 'win32') return quote(word);
  return /^[\w./:\\-]+$/.test(word) ? word : `"${word}"`;
}

/** Whether no shell would act on the word once it is quoted, nor a command take it for a flag. */
export function isShellSafe(word: string): boolean {
  return escapeText(word) === word && !/^-|["$%`!]|\\$/.test(word);
}

/** Approves exactly the list of this report, from any directory. It never includes `--yes`. */
export function approveCommand(
  { store, settings }: Context,
  { target, serverId, digest }: Pick<PinReport, 'target' | 'serverId'> & { digest?: string },
): string {
  // The id replaces a label that a shell might interpret, since it can come from an untrusted config.
  // It also replaces a redacted label, which two servers may share.
  const isUsable = isShellSafe(target) && core().serverId(target) === serverId;
  const words = [...ownCommand(), 'approve', isUsable ? target : serverId];
  words.push('--baseline-dir', resolve(store.directory));
  if (store.scope === 'user') words.push('--global');
  if (settings.file !== undefined) words.push('--settings', resolve(settings.file));
  if (digest !== undefined) words.push('--expect', digest);
  return words.map(shellWord).join(' ');
}
