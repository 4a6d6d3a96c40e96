import type { JSX } from 'preact';

/** The class that colours a share of the points, in the same bands as the terminal. */
export function toneOf(share: number): string {
  if (share < 0.4) return 'tone-bad';
  return share < 0.7 ? 'tone-fair' : 'tone-good';
}

/** Hidden from screen readers, since the number is always beside it. */
export function Bar({ share }: { share: number }): JSX.Element {
  return <span class={`bar ${toneOf(share)}`} style={{ '--share': share }} aria-hidden="true" />;
}
