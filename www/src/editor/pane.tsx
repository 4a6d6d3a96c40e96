import type { Text } from '@codemirror/state';
import type { ToolsListError } from 'forecall/browser';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useStrings } from '../strings/index.js';
import { Alert } from '../ui/alert.js';
import { useObserved } from '../ui/observed.js';
import { Prose, Revealed } from '../ui/text.js';
import type { Source } from './source.js';

/** Refusals after which the text is not known to be JSON of a size that can be laid out. */
const UNFORMATTABLE: unknown[] = ['invalid_json', 'too_deep', 'too_many_values', 'input_too_large'];

interface Props {
  source: Source;
  label: string;
  prompt: string;
  refusal?: ToolsListError;
}

/** An editor, under its file's name and what can be done with it. */
export function Pane({ source, label, prompt, refusal }: Props): JSX.Element {
  const strings = useStrings();
  const { editor } = strings;
  const { doc, name, fault, origin } = useObserved(source);
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => host.current?.prepend(source.view.dom), [source]);
  useLayoutEffect(() => source.setWording(label, strings), [source, label, strings]);

  const isEmpty = doc.length === 0;
  return (
    <section class="pane" aria-label={label}>
      <div class="toolbar">
        <span class="pane-label">{label}</span>
        <span class="pane-name">{!isEmpty && <Revealed text={name} />}</span>
        {!isEmpty && (
          <button
            type="button"
            class={isDense(doc) ? 'button primary' : 'button'}
            disabled={UNFORMATTABLE.includes(refusal?.code)}
            onClick={() => source.format()}
          >
            {editor.format}
          </button>
        )}
        {!isEmpty && (
          <button type="button" class="button" onClick={() => clear(source)}>
            {editor.clear}
          </button>
        )}
        <FilePicker source={source} isPrimary={isEmpty} />
      </div>
      {fault && (
        <Alert onDismiss={() => source.set({ fault: undefined })}>
          <Revealed text={`${fault.name}: ${editor.faults[fault.kind]}`} />
        </Alert>
      )}
      <div class="editor" data-empty={isEmpty || undefined}>
        <div ref={host} />
        {isEmpty && (
          <p class="editor-prompt">
            <strong>
              <Prose text={prompt} />
            </strong>{' '}
            {editor.orDrop}
          </p>
        )}
        {origin && (
          <button type="button" class="button editor-back" onClick={() => source.goBack()}>
            {editor.back}
          </button>
        )}
      </div>
    </section>
  );
}

function FilePicker({ source, isPrimary }: { source: Source; isPrimary: boolean }): JSX.Element {
  const pick = async (input: HTMLInputElement) => {
    if (input.files?.[0]) await source.open(input.files[0]);
    // Otherwise the same file, saved again, could not be picked again.
    input.value = '';
  };
  return (
    <label class={isPrimary ? 'button primary' : 'button'}>
      {useStrings().editor.open}
      <input type="file" class="unseen" onChange={(event) => pick(event.currentTarget)} />
    </label>
  );
}

function clear(source: Source): void {
  source.load({});
  source.view.focus();
}

/** Such as the one line that a server sends. */
function isDense(doc: Text): boolean {
  return doc.lines <= 2 && doc.length > 120;
}
