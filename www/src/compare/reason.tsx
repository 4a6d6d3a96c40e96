import type { JSX } from 'preact';
import { RuleLink } from '../rules/book.js';
import { Prose } from '../ui/text.js';

/** A rule's code in brackets. One that an odd number of backticks follow is in a server's text. */
const CITATION = /\[([a-z]+(?:_[a-z]+)+)\] (?=[^`]*(?:`[^`]*`[^`]*)*$)/;

/** Why a change has its impact. Each finding that it cites gets a paragraph, and a link. */
export function Reason({ text }: { text: string }): JSX.Element {
  // Text and codes alternate, and the first text has no code.
  const parts = text.split(CITATION);
  return (
    <>
      {parts.map((part, index) => {
        const code = parts[index - 1];
        return (
          index % 2 === 0 && (
            <p class="reason">
              {code && <RuleLink code={code} />}
              <Prose text={part} />
            </p>
          )
        );
      })}
    </>
  );
}
