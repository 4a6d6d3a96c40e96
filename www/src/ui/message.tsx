import type { MessagePart } from 'forecall/browser';
import type { JSX } from 'preact';
import { EscapedText, Prose } from './text.js';

/** A message in one run of text. Backticks are markup in our own words only, never in a server's. */
export function MessageText({ parts }: { parts: MessagePart[] }): JSX.Element {
  return (
    <>
      {parts.map(({ kind, text }) =>
        kind === 'text' ? (
          <Prose text={text} />
        ) : (
          <code>
            <EscapedText text={text} />
          </code>
        ),
      )}
    </>
  );
}

/** Splits a message before each part that passes `startsNext`. */
export function splitBefore(
  parts: MessagePart[],
  startsNext: (part: MessagePart, previous: MessagePart) => boolean,
): [MessagePart, ...MessagePart[]][] {
  const runs: [MessagePart, ...MessagePart[]][] = [];
  parts.forEach((part, index) => {
    const previous = parts[index - 1];
    if (!previous || startsNext(part, previous)) runs.push([part]);
    else runs.at(-1)?.push(part);
  });
  return runs;
}
