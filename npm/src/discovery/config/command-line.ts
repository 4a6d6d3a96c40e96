import { basename, resolve } from 'node:path';
import { split } from 'shlex';
import { isFile } from '../../files/paths.js';
import { Failure } from '../../mcp/errors.js';
import { type ConfigEntry, variablesOf } from './entry.js';
import { tableOf } from './table.js';

export function shellWords(line: string): string[] {
  // On Windows a backslash is part of a path, not an escape.
  const keepBackslash = (match: string) => (match === '\\' ? '\\\\' : match);
  try {
    return split(process.platform === 'win32' ? line.replace(/'[^']*'|\\/g, keepBackslash) : line);
  } catch {
    throw new Failure({ code: 'unclosed_quote' });
  }
}

/** Cursor accepts a whole command line in `command`. A path with a space in it stays whole. */
export function withCommandSplit(entry: ConfigEntry): ConfigEntry {
  const fields = tableOf(entry.fields);
  const { command, cwd } = fields;
  const args = fields.args ?? [];
  if (typeof command !== 'string' || !/\s/.test(command) || !Array.isArray(args)) return entry;
  const isProgram = (path: string) => {
    try {
      const parts = [String(cwd ?? ''), path].map((part) => variablesOf(entry).expand(part));
      return isFile(resolve(entry.startIn ?? '.', ...parts));
    } catch {
      return false;
    }
  };
  if (isProgram(command)) return entry;
  try {
    // The spaces inside `${{ secrets.NAME }}` do not end a word.
    const line = command.replace(/\{\{\s*([^{}\s]+)\s*\}\}/g, '{{$1}}');
    const [program = '', ...words] = shellWords(line);
    if (basename(program) !== program && !isProgram(program)) return entry;
    return { ...entry, fields: { ...fields, command: program, args: [...words, ...args] } };
  } catch {
    // With an unclosed quote it is no command line, and starting it reports that.
    return entry;
  }
}
