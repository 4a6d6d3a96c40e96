import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useStrings } from '../strings/index.js';

const STEP = 100;

/** The first few of a list that may run to thousands, and the button that shows more. */
export function usePaged<Item>(items: Item[], first: number): [Item[], JSX.Element | null] {
  const strings = useStrings();
  const [count, setCount] = useState(first);
  const left = items.length - count;
  // A single remaining item is shown, since the button would take as much room.
  if (left <= 1) return [items, null];
  return [
    items.slice(0, count),
    <button type="button" class="more" onClick={() => setCount(count + STEP)}>
      {strings.more(Math.min(left, STEP), left)}
    </button>,
  ];
}
