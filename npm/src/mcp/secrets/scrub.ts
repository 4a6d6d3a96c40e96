// Hides known values in a server's text.
import { unescape as percentDecode } from 'node:querystring';
import type { Target } from '../types.js';
import { givenSecrets, hiddenArguments } from './given.js';
import { guessSecrets, HIDDEN, hideSpans, type Span } from './locate.js';
import { knownTokens } from './tokens.js';

/** Anything shorter, such as the `1` of `DEBUG=1`, would match all over a message. */
const MIN_LENGTH = 4;
/** A value of this length does not appear in a text by chance. */
const DISTINCTIVE_LENGTH = 12;
/** A word in any language, a name such as `read_only`, or a small number. */
const COULD_BE_PROSE = /^(\p{L}[\p{Ll}\p{Lo} _.-]*|[\p{Lu} _.-]+|[\d.]{1,5})$/u;
const BEFORE_A_PASSWORD = /(passw(or)?d|pwd|pass|secret|token|key) ?= ?["'{]?$/i;
const CONTEXT_LENGTH = 16;

/** `marker` takes the place of each value. */
export type Scrub = (text: string, marker?: string) => string;

/** A value to hide, and a test of the text before and after each occurrence. */
type Pattern = [value: string, matchesIn: (before: string, after: string) => boolean];

const anywhere = () => true;
const standsAlone = (before: string, after: string) =>
  !/[a-z\d]$/i.test(before) && !/^[a-z\d]/i.test(after);
const isInConnectionString = (before: string, after: string) =>
  (/[:/]$/.test(before) && after.startsWith('@')) ||
  (BEFORE_A_PASSWORD.test(before) && standsAlone(before, after));

/** Hides the values wherever they appear. */
export function scrubber(values: string[]): Scrub {
  return scrubberOf(patternsAnywhere(values));
}

/** For messages: hides every value that the target passes, and the secrets that it inherits. */
export function messageScrubber(target: Target, inherited: NodeJS.ProcessEnv): Scrub {
  const passed =
    target.kind === 'stdio'
      ? Object.values(target.env ?? {})
      : [...Object.values(target.headers ?? {}), ...new URL(target.url).searchParams.values()];
  const given = givenSecrets(target, inherited);
  const values = [...given, ...guessSecrets(target, inherited), ...passed];
  const words = target.kind === 'stdio' ? hiddenArguments(target) : [];
  const isWorthHiding = (value: string) =>
    value.length >= MIN_LENGTH && !/^(true|false)$/i.test(value);
  const scrub = scrubberOf([
    ...patternsAnywhere(values.filter(isWorthHiding)),
    ...words.filter(isWorthHiding).map((word): Pattern => [word, standsAlone]),
    ...given.flatMap(definitionPatterns),
  ]);
  // A sign-in's tokens are known only once the server has been reached.
  return (text, marker) => scrub(scrubber(knownTokens())(text, marker), marker);
}

/**
 * For definitions, which must otherwise stay as sent: hides a secret only where it cannot be
 * prose, so that the password `postgres` does not rewrite a description.
 */
export function definitionScrubber(target: Target, inherited: NodeJS.ProcessEnv): Scrub {
  const tokens = target.kind === 'url' ? knownTokens() : [];
  return scrubberOf([...givenSecrets(target, inherited), ...tokens].flatMap(definitionPatterns));
}

function definitionPatterns(secret: string): Pattern[] {
  const isNoWord = secret.length >= MIN_LENGTH && !COULD_BE_PROSE.test(secret);
  const isDistinctive =
    secret.length >= DISTINCTIVE_LENGTH || (isNoWord && secret.length >= 7 && /\D/.test(secret));
  if (isDistinctive) {
    return [...formsOf(secret), ...embeddedForms(secret)]
      .filter((form) => form.length >= MIN_LENGTH)
      .map((form) => [form, anywhere]);
  }
  return spellingsOf(secret).map((form) => [form, isNoWord ? standsAlone : isInConnectionString]);
}

function patternsAnywhere(values: string[]): Pattern[] {
  const isLong = (value: string) => value.length >= MIN_LENGTH;
  const forms = values.filter(isLong).flatMap(formsOf).filter(isLong);
  return [...new Set(forms)].map((form) => [form, anywhere]);
}

function scrubberOf(all: Pattern[]): Scrub {
  const patterns = all.filter(([value]) => value !== '');
  return (text, marker = HIDDEN) => {
    const spans: Span[] = [];
    for (const [value, matchesIn] of patterns) {
      for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + value.length)) {
        const end = at + value.length;
        const before = text.slice(Math.max(0, at - CONTEXT_LENGTH), at);
        if (matchesIn(before, text.charAt(end))) spans.push([at, end]);
      }
    }
    return hideSpans(text, spans, marker);
  };
}

/** A value as a server might repeat it: as it is, in a URL or in JSON. */
function spellingsOf(value: string): string[] {
  // The round trip through UTF-8 replaces a lone surrogate, on which the encoder would throw.
  const encoded = encodeURIComponent(Buffer.from(value).toString());
  return [...new Set([value, percentDecode(value), encoded, JSON.stringify(value).slice(1, -1)])];
}

/** Those spellings, the value in base64, and each of its lines. */
function formsOf(value: string): string[] {
  const base64 = (text: string) => Buffer.from(text).toString('base64').replace(/=+$/, '');
  const encoded = [base64(value), base64(percentDecode(value))];
  return [...spellingsOf(value), ...encoded, ...value.split(/\r?\n/)];
}

/** A secret inside a longer encoded text, which the scan would decode and quote. */
function embeddedForms(secret: string): string[] {
  const bytes = Buffer.from(secret);
  // Base64 takes three bytes at a time, and the secret may start at any of them.
  const groups = [0, 1, 2].map((skipped) =>
    bytes.subarray(skipped, bytes.length - ((bytes.length - skipped) % 3)),
  );
  const hex = bytes.toString('hex');
  const base64 = groups.flatMap((part) => [part.toString('base64'), part.toString('base64url')]);
  return [hex, hex.toUpperCase(), ...base64].filter((form) => form.length >= 2 * MIN_LENGTH);
}
