import type { Change } from 'forecall/browser';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useStrings } from '../strings/index.js';
import { usePaged } from '../ui/paged.js';
import { EscapedText } from '../ui/text.js';

/** Characters of unchanged text that stay on each side of a fold. */
const CONTEXT = 100;
/** Enough white space to push what follows it out of sight. */
const PADDING = /\s{12,}/g;

export function Words({ spans }: { spans: Change['words'] }): JSX.Element {
  const [shown, more] = usePaged(spans, 400);
  return (
    <p class="words">
      {shown.map(({ mark, text }) => {
        if (mark === 'kept') return <Unchanged text={text} />;
        const Tag = mark === 'added' ? 'ins' : 'del';
        return (
          <Tag>
            <EscapedText text={showWhitespace(text)} />
          </Tag>
        );
      })}
      {more}
    </p>
  );
}

function Unchanged({ text }: { text: string }): JSX.Element {
  const { compare } = useStrings();
  const [isWhole, setIsWhole] = useState(false);
  if (isWhole || text.length < CONTEXT * 3) return <EscapedText text={text} />;
  // Cut between words where there are any, and never inside a surrogate pair.
  const head = text.slice(0, CONTEXT).replace(/\s\S{0,20}$|\p{Cs}$/u, '');
  const tail = text.slice(-CONTEXT).replace(/^\S{0,20}\s|^\p{Cs}/u, '');
  return (
    <>
      <EscapedText text={head} />
      <button
        type="button"
        class="fold"
        aria-label={compare.unfold}
        onClick={() => setIsWhole(true)}
      >
        …
      </button>
      <EscapedText text={tail} />
    </>
  );
}

function showWhitespace(text: string): string {
  const dense = text.replace(PADDING, (run) => ` ␣×${run.length} `);
  return dense.trim() === '' ? dense.replaceAll('\n', '↵').replace(/\s/g, '␣') : dense;
}
