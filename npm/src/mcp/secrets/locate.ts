// Guesses which parts of a target are secrets, by their position and appearance. It also catches
// harmless settings, so use it only where hiding too much does no harm, as in error messages.
import type { Target } from '../types.js';
import { isIdentifierName, isSecretName, isTokenLike } from './recognise.js';

export const HIDDEN = '***';
/** Joins a command's arguments into one text. No argument can contain it. */
const ARGUMENT_SEPARATOR = '\0';

export type Span = [start: number, end: number];

const URLS = /(?<![a-z\d+.-])[a-z][a-z\d+.-]*:\/\/(?:([^\s\0/?#]*)@)?[^\s\0/?#]*([^\s\0?#"']*)/dgi;
const NAMES = /(?<![\w./@-])[\w.-]+/g;
const WORDS = /(?<![^\s\0"'=?&#])[^\s\0"'=?&#]+=*(?![^\s\0"'&#])/g;

/** Quoted, or up to a space or the next `name=` of a query or a connection string. */
const VALUE = String.raw`(?:"([^"\0]*)"|'([^'\0]*)'|((?:(?:Bearer|Basic|Token) +)?(?:(?![;&][\w .-]{1,40}=)[^\s\0])+))`;
const AFTER_NAME = new RegExp(`["']?(?:=|: *(?!//))${VALUE}`, 'diy');
const AFTER_FLAG = /(?:=|\0(?!--))([^\0]+)/dy;
/** A flag inside one argument, as in `sh -c "server --token abc"`. */
const AFTER_INNER_FLAG = new RegExp(`(?:=| +(?!-))${VALUE}`, 'diy');
/** Headers that are not secret. A definition may repeat their values, such as the names in `X-Tools`. */
export const PUBLIC_HEADER =
  /^(accept(-.*)?|content-type|user-agent|origin|referer|.*-tool(set)?s)$/i;
const HEADER_FLAG = /^(-H|--headers?)$/;

function* urlSpans(text: string): Generator<Span> {
  for (const match of text.matchAll(URLS)) {
    const [, userinfo, path] = match.indices ?? [];
    if (userinfo) yield userinfo;
    let start = path?.[0] ?? 0;
    let previous = '';
    for (const segment of match[2]?.split('/') ?? []) {
      const isNamed = /^(api[-_]?)?(key|token|secret)s?$/i.test(previous);
      if (isTokenLike(segment.replace(/^-+/, '')) || (isNamed && !/^(mcp|sse|)$/.test(segment))) {
        yield [start, start + segment.length];
      }
      start += segment.length + 1;
      previous = segment;
    }
  }
}

function* namedSpans(text: string): Generator<Span> {
  let covered = 0;
  for (const { 0: name, index } of text.matchAll(NAMES)) {
    if (index < covered || !(isSecretName(name) || HEADER_FLAG.test(name))) continue;
    const afterFlag = text[index - 1] === ARGUMENT_SEPARATOR ? AFTER_FLAG : AFTER_INNER_FLAG;
    const pattern = name.startsWith('-') ? afterFlag : AFTER_NAME;
    pattern.lastIndex = index + name.length;
    const span = pattern.exec(text)?.indices?.slice(1).find(Boolean);
    if (!span) continue;
    covered = span[1];
    yield span;
  }
}

function* tokenSpans(text: string): Generator<Span> {
  for (const { 0: word, index } of text.matchAll(WORDS)) {
    if (!isTokenLike(word)) continue;
    const before = text.slice(Math.max(0, index - 40), index);
    const [, key, flag] = /([\w-]+)=$|(--[\w-]+)[\0 ]$/.exec(before) ?? [];
    if (!isIdentifierName(key ?? flag ?? '')) yield [index, index + word.length];
  }
}

function spansOf(text: string): Span[] {
  return [...urlSpans(text), ...namedSpans(text), ...tokenSpans(text)];
}

/** Spans may overlap; those that do are hidden as one. */
export function hideSpans(text: string, spans: Span[], marker: string): string {
  let shown = '';
  let position = 0;
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    if (start === end) continue;
    if (start > position || position === 0) shown += text.slice(position, start) + marker;
    position = Math.max(position, end);
  }
  return shown + text.slice(position);
}

/** The secrets in a command's arguments, or in one URL or other value. */
export function findSecrets(words: string[]): string[] {
  const text = words.join(ARGUMENT_SEPARATOR);
  return spansOf(text).map((span) => text.slice(...span));
}

/** All that may be a secret in the target and in the variables that it inherits. */
export function guessSecrets(target: Target, inherited: NodeJS.ProcessEnv): string[] {
  const { secrets = [] } = target;
  const own =
    target.kind === 'stdio'
      ? [...findSecrets([target.command, ...target.args]), ...inVariables(target.env)]
      : [
          ...findSecrets([new URL(target.url).href]),
          ...Object.entries(target.headers ?? {})
            .filter(([name]) => !PUBLIC_HEADER.test(name))
            .map(([, value]) => value),
        ];
  return [...secrets, ...own, ...inVariables(inherited)].flatMap(withParts);
}

function inVariables(table: NodeJS.ProcessEnv = {}): string[] {
  return Object.entries(table).flatMap(([name, value = '']) =>
    isSecretName(name)
      ? [value]
      : findSecrets([value]).filter((secret) => secret !== value || !isIdentifierName(name)),
  );
}

/** A value, and its parts that are secret alone: the `KEY` of `Bearer KEY`, `user:KEY` or `id=KEY`. */
export function withParts(value: string): string[] {
  const parts = value.split('; ').flatMap((part) => {
    const afterName = /^[^\s:=]+[:=] *(.+)/s.exec(part)?.[1];
    return [afterName ?? part, part.slice(part.lastIndexOf(' ') + 1)];
  });
  return [value, ...parts];
}
