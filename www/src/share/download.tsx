import type { JSX } from 'preact';
import { useStrings } from '../strings/index.js';
import { escapeHidden } from '../ui/hidden.js';

/** Time for the browser to begin saving, before the blob URL is revoked. */
const KEEP_MS = 60_000;

interface Props {
  format: string;
  fileName: string;
  /** Absent while there is no report of the present text. */
  value?: () => unknown;
}

export function Download({ format, fileName, value }: Props): JSX.Element {
  const save = async () => {
    const json = `${escapeHidden(JSON.stringify(await value?.(), null, 2))}\n`;
    const href = URL.createObjectURL(new Blob([json], { type: 'application/json' }));
    Object.assign(document.createElement('a'), { href, download: fileName }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
  };
  const label = useStrings().download(format);
  return (
    <button type="button" class="button" aria-label={label} disabled={!value} onClick={save}>
      <svg viewBox="0 0 12 12" width="12" height="12" aria-hidden="true">
        <path
          d="M6 1v7M3 5.3l3 3 3-3M1.5 11h9"
          fill="none"
          stroke="currentColor"
          stroke-width="1.3"
        />
      </svg>
      {format}
    </button>
  );
}
