// Hides secrets in a server's definitions, so that the result can be compared with their pin.
import { createHash } from 'node:crypto';
import type { Target } from '../types.js';
import { guessSecrets } from './locate.js';
import { definitionScrubber, type Scrub, scrubber } from './scrub.js';

/** The marker for a secret where `***` could be mistaken for text that the server wrote. */
const otherMarker = (number: number) => `[secret ${number}]`;
const hasMarker = (text: string) => /\*{3}|\[secret \d/.test(text);

interface Pinned {
  strings: Set<string>;
  literals: Set<string>;
}

export class Redactor {
  /** Whether any string has been changed. */
  hasHidden = false;
  /** The digests of the strings in which the server itself wrote a marker. */
  readonly literals = new Set<string>();
  readonly scrub: Scrub;
  private readonly scrubAsFormat1: Scrub;
  private pinned?: Pinned;

  /** `baseline` is the text of the verified baseline that the definitions will be compared with. */
  constructor(
    target: Target,
    inherited: NodeJS.ProcessEnv,
    private readonly baseline?: string,
  ) {
    this.scrub = definitionScrubber(target, inherited);
    const guessed = baseline === undefined ? [] : guessSecrets(target, {});
    this.scrubAsFormat1 = scrubber(guessed.filter(wasHiddenInFormat1));
  }

  readonly redact = (sent: string): string => {
    const holdsNone = this.scrub(sent) === sent && this.scrubAsFormat1(sent) === sent;
    const stored = holdsNone ? sent : this.redactLikePin(sent);
    if (stored !== sent) this.hasHidden = true;
    else if (hasMarker(sent)) this.literals.add(digest(sent));
    return stored;
  };

  /**
   * Of the ways to redact a string, picks one that the pin has. The pin may hide more or less than
   * we would: format 1 hid settings too, and the guard has a larger environment than `check`. Every
   * candidate hides only values that the server was given, so a pin's `***` is no wildcard.
   */
  private redactLikePin(sent: string): string {
    this.pinned ??= readPinned(this.baseline);
    const { strings, literals } = this.pinned;
    const isLiteral = (text: string) => literals.has(digest(text));
    const hidden = this.hide(sent, isLiteral);
    if (strings.has(hidden)) return hidden;
    if (strings.has(sent)) return sent;
    const others = [this.scrub(sent, otherMarker(1)), this.scrubAsFormat1(sent)];
    return others.find((text) => strings.has(text) && !isLiteral(text)) ?? hidden;
  }

  /** Uses a marker that the server has not written in this string, now or when it was pinned. */
  private hide(sent: string, isLiteral: (text: string) => boolean): string {
    let hidden = this.scrub(sent);
    if (hidden === sent || !(hasMarker(sent) || isLiteral(hidden))) return hidden;
    const taken = new Set(sent.match(/\[secret \d+\]/g));
    for (let number = 1; ; number++) {
      if (taken.has(otherMarker(number))) continue;
      hidden = this.scrub(sent, otherMarker(number));
      if (!isLiteral(hidden)) return hidden;
    }
  }
}

function readPinned(baseline = '{}'): Pinned {
  const strings = new Set<string>();
  const { pins = [] }: { pins?: { literals?: string[] }[] } = JSON.parse(baseline, (key, value) => {
    strings.add(key);
    if (typeof value !== 'object') strings.add(String(value));
    return value;
  });
  return { strings, literals: new Set(pins.flatMap(({ literals = [] }) => literals)) };
}

function wasHiddenInFormat1(value: string): boolean {
  return value.length >= 12 || (value.length >= 7 && /\d/.test(value) && /[a-z]/i.test(value));
}

function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}
