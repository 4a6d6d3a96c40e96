import type { Impact, Issue } from 'forecall/browser';
import type { JSX } from 'preact';
import { useStrings } from '../strings/index.js';

/** A finding's severity, or a change's impact. */
export function Badge({ level }: { level: Issue['severity'] | Impact }): JSX.Element {
  return <span class={`badge level-${level}`}>{useStrings().levels[level]}</span>;
}
