import type { ComponentChildren, JSX } from 'preact';
import { useStrings } from '../strings/index.js';

interface Props {
  children: ComponentChildren;
  onDismiss?(): void;
}

export function Alert({ children, onDismiss }: Props): JSX.Element {
  const strings = useStrings();
  return (
    <div class="alert" role="alert">
      <p>{children}</p>
      {onDismiss && (
        <button type="button" class="button" onClick={onDismiss}>
          {strings.close}
        </button>
      )}
    </div>
  );
}
