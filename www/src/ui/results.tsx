import type { ComponentChildren, JSX } from 'preact';
import type { Progress } from '../engine/use-job.js';
import { useStrings } from '../strings/index.js';
import { Alert } from './alert.js';

interface Props {
  progress: Progress<unknown>;
  /** What a screen reader is told once the work is done. */
  status: string;
  actions: ComponentChildren;
  children: ComponentChildren;
}

/** The frame of a report: what can be done with it, and whether it is up to date. */
export function Results({ progress, status, actions, children }: Props): JSX.Element {
  const strings = useStrings();
  return (
    <div class="results" data-busy={progress.isBusy || undefined}>
      <div class="toolbar">
        <h1 class="pane-label">{strings.report}</h1>
        <span class="pane-name" role="status">
          {progress.isBusy ? strings.working : status}
        </span>
        {actions}
      </div>
      <div class="sheet">
        {progress.failure && <Alert>{strings.failed(progress.failure)}</Alert>}
        {children}
      </div>
    </div>
  );
}
