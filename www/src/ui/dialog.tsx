import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useStrings } from '../strings/index.js';

interface Props {
  title: string;
  kind: 'drawer' | 'card';
  onClose(): void;
  children: ComponentChildren;
}

/** Open for as long as it is rendered. The browser traps the focus, and gives it back. */
export function Dialog({ title, kind, onClose, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class={kind} closedby="any" aria-label={title} onClose={onClose}>
      <form method="dialog" class="dialog-head">
        <h2>{title}</h2>
        <button type="submit" class="button">
          {useStrings().close}
        </button>
      </form>
      {children}
    </dialog>
  );
}
