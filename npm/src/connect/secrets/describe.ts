import { join } from 'shlex';
import type { StdioTarget, Target } from '../types.js';
import { HIDDEN, hideSecrets } from './locate.js';
import { scrubber } from './scrub.js';

/**
 * The target on one line, with its secrets hidden. It stays the same when a token is rotated,
 * and keeps what tells servers apart, such as `?project=a`, so it can serve as a label.
 */
export function describeTarget(target: Target): string {
  if (target.kind === 'url') return publicUrl(target.url, target.secrets);
  const needsQuotes = (word: string) => /^$|[\s"'\\]/.test(word);
  return publicCommand(target)
    .map((word) => (needsQuotes(word) ? join([word]) : word))
    .join(' ');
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

export function publicCommand({ command, args, secrets = [] }: StdioTarget): string[] {
  return hideSecrets([command, ...args]).map(scrubber(secrets));
}

function publicUrl(text: string, secrets: string[] = []): string {
  const { origin, pathname, search } = new URL(text);
  const [hidden = HIDDEN] = hideSecrets([origin + pathname + search]);
  return scrubber(secrets)(hidden);
}
