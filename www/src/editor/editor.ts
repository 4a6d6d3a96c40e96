import { isolateHistory } from '@codemirror/commands';
import { setDiagnostics } from '@codemirror/lint';
import { Compartment, Text, Transaction } from '@codemirror/state';
import { EditorView, type ViewUpdate } from '@codemirror/view';
import type { ListFile } from 'forecall/browser';
import type { Strings } from '../strings/index.js';
import { Store } from '../ui/store.js';
import { callWorker } from '../worker/client.js';
import { EXTENSIONS, localization } from './extensions.js';
import { type FileError, readFile } from './read-file.js';
import { type Location, rangeOf, toDiagnostic, type Underline } from './underlines.js';

interface EditorState {
  name: string;
  doc: Text;
  /** Rises whenever the whole text is replaced by another list, but not when it is edited. */
  generation: number;
  /** Why the last file could not be opened. The text is then unchanged. */
  error?: { kind: FileError; name: string };
  /** The control in the report from which the user jumped here. */
  origin?: HTMLElement;
}

/** One input: an editor, with its text, its name and its undo history. */
export class Editor extends Store<EditorState> {
  private readonly localization = new Compartment();
  readonly view = new EditorView({
    extensions: [
      EXTENSIONS,
      this.localization.of([]),
      EditorView.updateListener.of((update) => this.onUpdate(update)),
    ],
  });

  constructor(private readonly untitled: string) {
    super({ name: untitled, doc: Text.empty, generation: 0 });
  }

  get file(): ListFile {
    return { path: this.state.name, text: this.state.doc.toString() };
  }

  load({ path, text }: Partial<ListFile>): void {
    this.replace(text ?? '');
    this.nextGeneration(path ?? this.untitled);
  }

  async open(file: File): Promise<void> {
    const read = await readFile(file);
    if (read.ok) this.load({ path: file.name, text: read.text });
    else this.set({ error: { kind: read.error, name: file.name } });
  }

  async format(): Promise<void> {
    const { doc } = this.state;
    const text = await callWorker('formatJson', doc.toString());
    if (doc === this.state.doc) this.replace(text);
  }

  /** Does nothing if the text has changed since `doc`. */
  setUnderlines(doc: Text, underlines: Underline[]): void {
    if (doc !== this.state.doc) return;
    const diagnostics = underlines.map((underline) => toDiagnostic(doc, underline));
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  goTo(location: Location, origin: HTMLElement): void {
    const { from, to } = rangeOf(this.state.doc, location);
    this.set({ origin });
    this.view.dom.scrollIntoView({ block: 'nearest' });
    this.view.dispatch({
      selection: { anchor: to, head: from },
      effects: EditorView.scrollIntoView(from, { y: 'center' }),
    });
    this.view.focus();
  }

  goBack(): void {
    this.state.origin?.focus();
    this.set({ origin: undefined });
  }

  localize(label: string, strings: Strings): void {
    this.view.dispatch({ effects: this.localization.reconfigure(localization(label, strings)) });
  }

  private onUpdate(update: ViewUpdate): void {
    if (!update.docChanged) return;
    this.set({ doc: update.state.doc, error: undefined });
    if (update.transactions.some(isOverwrite)) this.nextGeneration(this.untitled);
  }

  private nextGeneration(name: string): void {
    this.set({ name, generation: this.state.generation + 1, origin: undefined });
  }

  /** One step in the history, so that undo brings back whatever was there. */
  private replace(text: string): void {
    const { state } = this.view;
    this.view.dispatch(setDiagnostics(state, []), {
      changes: { from: 0, to: state.doc.length, insert: text },
      selection: { anchor: 0 },
      annotations: isolateHistory.of('full'),
      scrollIntoView: true,
    });
  }
}

/** Whether the user replaced all of the text, such as by pasting over it. */
function isOverwrite(transaction: Transaction): boolean {
  let keepsAny = false;
  transaction.changes.iterGaps(() => {
    keepsAny = true;
  });
  return !keepsAny && transaction.annotation(Transaction.userEvent) !== undefined;
}
