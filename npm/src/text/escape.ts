import { escapeWorkflowCommands } from './workflow-commands.js';

/** What can move a cursor, reorder a line or hide text. U+2800 is the blank Braille cell. */
const UNSAFE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\u2800]/gu;
const UNUSUAL = /[^ -~]/;
const UNUSUAL_RUNS = /[^\n -~]+/g;

const SHORT_FORMS: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** Makes untrusted text safe to print, on one line, with nothing hidden and no workflow command. */
export function escapeText(text: string): string {
  const escapeChar = (char: string) =>
    SHORT_FORMS[char] ?? `\\u{${char.codePointAt(0)?.toString(16)}}`;
  return escapeWorkflowCommands(UNUSUAL.test(text) ? text.replace(UNSAFE, escapeChar) : text);
}

/** Indented JSON that is safe to print, and still parses to the same value. */
export function toJson(value: unknown): string {
  return escapeJson(JSON.stringify(value, null, 2));
}

/** The same JSON text with nothing hidden. Its only white space must be spaces and line feeds. */
export function escapeJson(json: string): string {
  const escapeUnit = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return escapeWorkflowCommands(json).replace(UNUSUAL_RUNS, (run) =>
    run.replace(UNSAFE, (char) => char.split('').map(escapeUnit).join('')),
  );
}
