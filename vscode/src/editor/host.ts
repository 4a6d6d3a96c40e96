// What every feature needs to know of VS Code.
import type { Lang } from 'forecall/inline';
import { type DocumentSelector, env, Range } from 'vscode';
import type { TextRange } from '../view/ranges.js';
import { STRINGS } from '../view/strings.js';

export const JSON_FILES: DocumentSelector = ['json', 'jsonc'];

export const lang: Lang = env.language === 'ja' ? 'ja' : 'en';
export const strings = STRINGS[lang];

export function toRange({ start, end }: TextRange): Range {
  return new Range(start.line, start.character, end.line, end.character);
}
