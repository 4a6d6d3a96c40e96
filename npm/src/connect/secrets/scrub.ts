import { unescape as percentDecode } from 'node:querystring';
import { isUrl } from '../http-syntax.js';
import type { Target } from '../types.js';
import { findSecrets, hideSpans, type Span } from './locate.js';
import { isIdentifierName, isSecretName } from './recognise.js';

/** Anything shorter, such as the `1` of `DEBUG=1`, would match all over a message. */
const MIN_LENGTH = 4;
/** Definitions may repeat these, as when `X-Tools` selects by name. Any other may be a credential. */
const PUBLIC_HEADER = /^(accept(-.*)?|content-type|user-agent|origin|referer|.*-tool(set)?s)$/i;

type Variable = [name: string, value: string];

/** Hides known values in any text. */
export type Scrub = (text: string) => string;

export function scrubber(values: string[]): Scrub {
  const forms = [...new Set(values.flatMap(formsOf))].filter((form) => form.length >= MIN_LENGTH);
  return (text) => {
    const spans: Span[] = [];
    for (const form of forms) {
      for (let at = text.indexOf(form); at >= 0; at = text.indexOf(form, at + form.length)) {
        spans.push([at, at + form.length]);
      }
    }
    return hideSpans(text, spans);
  };
}

/** A value as a server might repeat it: in a URL, in JSON, or a line at a time. */
function formsOf(value: string): string[] {
  const base64 = (text: string) => Buffer.from(text).toString('base64').replace(/=+$/, '');
  return [
    value,
    percentDecode(value),
    // The round trip mends a lone surrogate, on which this would throw.
    encodeURIComponent(Buffer.from(value).toString()),
    JSON.stringify(value).slice(1, -1),
    base64(value),
    base64(percentDecode(value)),
    ...value.split(/\r?\n/),
  ].filter(() => value.length >= MIN_LENGTH);
}

/** For messages: hides every value that the target passes, and the secrets that it inherits. */
export function messageScrubber(target: Target, inherited: NodeJS.ProcessEnv): Scrub {
  const passed =
    target.kind === 'stdio'
      ? Object.values(target.env ?? {})
      : [...Object.values(target.headers ?? {}), ...new URL(target.url).searchParams.values()];
  const values = [...secretsOf(target), ...variablesOf(inherited).flatMap(secretsOfVariable)];
  return scrubber([...values.flatMap(withParts), ...passed].filter((value) => !isSwitch(value)));
}

/**
 * For definitions, which must otherwise stay as sent: hides only secrets that cannot be
 * mistaken for prose, so that the password `postgres` does not rewrite a description.
 */
export function definitionScrubber(target: Target, inherited: NodeJS.ProcessEnv): Scrub {
  // An inherited value that merely looks random is more often a commit or a host name.
  const telling = variablesOf(inherited).filter(
    ([name, value]) => isSecretName(name) || isUrl(value),
  );
  const values = [...secretsOf(target), ...telling.flatMap(secretsOfVariable)];
  const isDistinctive = (value: string) =>
    value.length >= 12 || (value.length >= 7 && /\d/.test(value) && /[a-z]/i.test(value));
  return scrubber(values.flatMap(withParts).filter(isDistinctive));
}

function secretsOf(target: Target): string[] {
  const { secrets = [] } = target;
  if (target.kind === 'stdio') {
    const inVariables = variablesOf(target.env).flatMap(secretsOfVariable);
    return [...secrets, ...findSecrets([target.command, ...target.args]), ...inVariables];
  }
  const headers = variablesOf(target.headers).filter(([name]) => !PUBLIC_HEADER.test(name));
  const inUrl = findSecrets([new URL(target.url).href]);
  return [...secrets, ...inUrl, ...headers.map(([, value]) => value)];
}

function variablesOf(table: NodeJS.ProcessEnv = {}): Variable[] {
  return Object.entries(table).map(([name, value = '']) => [name, value]);
}

function secretsOfVariable([name, value]: Variable): string[] {
  if (isSecretName(name)) return [value];
  return findSecrets([value]).filter((secret) => secret !== value || !isIdentifierName(name));
}

/** The key of `Bearer KEY`, and the password of `user:password` or `session=KEY`, count alone too. */
function withParts(value: string): string[] {
  const parts = value.split('; ').flatMap((part) => {
    const afterName = /^[^\s:=]+[:=] *(.+)/s.exec(part)?.[1];
    return [afterName ?? part, part.slice(part.lastIndexOf(' ') + 1)];
  });
  return [value, ...parts];
}

function isSwitch(value: string): boolean {
  return /^(true|false)$/i.test(value);
}
