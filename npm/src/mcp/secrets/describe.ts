import { resolve } from 'node:path';
import type { StdioTarget, Target } from '../types.js';
import { joinWords, showCommand, showScript } from './command.js';
import { HIDDEN } from './locate.js';
import { scrubber } from './scrub.js';
import { SCHEME, showPath, showQuery, showUrl } from './url.js';

const hide = () => HIDDEN;

/**
 * The target on one line, with `***` for whatever may be a secret. It stays the same when a token
 * is rotated, so it can serve as a label. `from` is where Forecall runs.
 */
export function describeTarget(target: Target, from = '.'): string {
  if (target.kind === 'url') return publicUrl(target.url, target.secrets);
  return joinWords(publicCommand(target, from));
}

/** The same for a URL or a command line that is known only as it was typed. */
export function describeTyped(typed: string): string {
  return SCHEME.test(typed) ? showUrl(typed, hide) : showScript(typed, { directory: '.', hide });
}

/** What a dump records of its target. It has no query at all. */
export function sourceOf(target: Target): { command: string[] } | { url: string } {
  if (target.kind === 'url') return { url: addressOf(target.url, target.secrets) };
  const dropQueries = (word: string) => word.replace(/(:\/\/[^\s?]*)\?[^\s"']*/g, '$1');
  return { command: publicCommand(target).map(dropQueries) };
}

/** The origin and path of a URL, with any token in the path hidden. */
export function addressOf(url: string, secrets?: string[]): string {
  return publicUrl(url, secrets).replace(/\?.*/s, '');
}

export function publicCommand(target: StdioTarget, from = '.'): string[] {
  const { command, args, cwd = '.', secrets = [] } = target;
  const view = { directory: resolve(from, cwd), hide };
  const scrub = scrubber(secrets);
  return showCommand([command, ...args], view).map((word) => scrub(word));
}

function publicUrl(text: string, secrets: string[] = []): string {
  const { origin, pathname, search } = new URL(text);
  return scrubber(secrets)(origin + showPath(pathname, hide) + showQuery(search, hide));
}
