import { unescape as percentDecode } from 'node:querystring';
import type { Target } from '../types.js';
import { findSecrets, hideSpans, type Span } from './locate.js';
import { isSecretName } from './recognise.js';

/** Anything shorter, such as the `1` of `DEBUG=1`, would match all over a message. */
const MIN_LENGTH = 4;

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
  const bytes = Buffer.from(value);
  return [
    value,
    percentDecode(value),
    encodeURIComponent(bytes.toString()),
    JSON.stringify(value).slice(1, -1),
    bytes.toString('base64').replace(/=+$/, ''),
    ...value.split(/\r?\n/),
  ].filter(() => value.length >= MIN_LENGTH);
}

/** For messages: hides every value that the target passes, and the environment's secrets. */
export function messageScrubber(target: Target): Scrub {
  const passed =
    target.kind === 'stdio'
      ? Object.values(target.env ?? {})
      : [...Object.values(target.headers ?? {}), ...new URL(target.url).searchParams.values()];
  return scrubber([...secretsOf(target), ...passed.filter((value) => !isSwitch(value))]);
}

/**
 * For definitions, which must otherwise stay as sent: hides only secrets that cannot be
 * mistaken for prose, so that the password `postgres` does not rewrite a description.
 */
export function definitionScrubber(target: Target): Scrub {
  const isDistinctive = (value: string) =>
    value.length >= 16 || (value.length >= 8 && /\d/.test(value) && /\D/.test(value));
  return scrubber(secretsOf(target).filter(isDistinctive));
}

function secretsOf(target: Target): string[] {
  const isStdio = target.kind === 'stdio';
  const named = [process.env, (isStdio ? target.env : target.headers) ?? {}];
  const words = isStdio ? [target.command, ...target.args] : [new URL(target.url).href];
  const found = [
    ...(target.secrets ?? []),
    ...findSecrets(words),
    ...named.flatMap((values) => Object.entries(values)).flatMap(secretsOfVariable),
  ];
  return found.flatMap(withParts).filter((value) => !isSwitch(value));
}

function secretsOfVariable([name, value = '']: [string, string | undefined]): string[] {
  if (isSecretName(name)) return [value];
  return findSecrets([value]).filter((secret) => secret !== value || !/id$/i.test(name));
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
