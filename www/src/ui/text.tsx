import type { JSX } from 'preact';
import { useStrings } from '../strings/index.js';
import { HIDDEN, standIn } from './hidden.js';

const HIDDEN_RUN = new RegExp(`((?:${HIDDEN.source})+)`, 'u');
/** Laying out more than this at once would stall the page. The editor has all of it. */
const LONGEST = 20_000;

/** A server's text, with nothing in it left invisible. */
export function Revealed({ text }: { text: string }): JSX.Element {
  const strings = useStrings();
  const parts = text.slice(0, LONGEST).split(HIDDEN_RUN);
  return (
    <>
      {parts.map((part, index) =>
        index % 2 === 0 ? (
          part
        ) : (
          <span class="revealed" title={strings.hiddenText}>
            {Array.from(part, standIn).join('')}
          </span>
        ),
      )}
      {text.length > LONGEST && <em class="muted">{strings.cut(text.length - LONGEST)}</em>}
    </>
  );
}

/** A sentence in which backticks mark code. */
export function Prose({ text }: { text: string }): JSX.Element {
  const parts = text.split(/`([^`]+)`/).map((part) => <Revealed text={part} />);
  return <>{parts.map((part, index) => (index % 2 === 0 ? part : <code>{part}</code>))}</>;
}
