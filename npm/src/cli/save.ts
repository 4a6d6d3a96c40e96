import { fstatSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import type { Output } from '../emit/output.js';
import { replaceAtomically } from '../files/write.js';
import { STRINGS } from '../locales/index.js';
import { escapeText } from '../text/escape.js';
import { escapeWorkflowCommands } from '../text/workflow-commands.js';

/** Writes to a file that the user named. If it cannot, it says why and returns false. */
export function saveFile(output: Output, file: string, text: string): boolean {
  try {
    write(file, text);
    return true;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    output.message('error', STRINGS[output.lang].connect.cannotWrite(file, code ?? message));
    return false;
  }
}

/** Escapes workflow commands, as a pipe may lead to a CI log, and on a terminal invisible characters too. */
export function printText(text: string): void {
  const { stdout } = process;
  stdout.write(
    stdout.isTTY ? text.split('\n').map(escapeText).join('\n') : escapeWorkflowCommands(text),
  );
}

function write(file: string, text: string): void {
  const old = statSync(file, { throwIfNoEntry: false });
  const stdout = fstatSync(process.stdout.fd);
  if (!old) replaceAtomically(file, text);
  // Such as /dev/stdout, which the shell may have opened for appending.
  else if (old.dev === stdout.dev && old.ino === stdout.ino) printText(text);
  // The user named this file, so a link to it is followed.
  else if (old.isFile()) replaceAtomically(realpathSync(file), text, { like: old });
  // Renaming over a device or a pipe would replace it.
  else writeFileSync(file, escapeWorkflowCommands(text));
}
