import { isolateHistory } from '@codemirror/commands';
import { setDiagnostics } from '@codemirror/lint';
import { Compartment, Text, Transaction } from '@codemirror/state';
import { EditorView, type ViewUpdate } from '@codemirror/view';
import type { ListFile } from 'forecall/browser';
import { run } from '../engine/client.js';
import type { Strings } from '../strings/index.js';
import { Observed } from '../ui/observed.js';
import { EXTENSIONS, wording } from './extensions.js';
import { type Mark, type Place, rangeOf, toDiagnostic } from './marks.js';
import { type FileFault, readFile } from './read-file.js';

interface SourceState {
  name: string;
  doc: Text;
  /** Rises whenever another list takes the place of this one. */
  edition: number;
  /** Why the last file was not taken. The text is then as it was. */
  fault?: { kind: FileFault; name: string };
  /** The control in the report from which the person jumped here. */
  origin?: HTMLElement;
}

/** One input: an editor, with its text, its name and its undo history. */
export class Source extends Observed<SourceState> {
  private readonly wording = new Compartment();
  readonly view = new EditorView({
    extensions: [
      EXTENSIONS,
      this.wording.of([]),
      EditorView.updateListener.of((update) => this.follow(update)),
    ],
  });

  constructor(private readonly untitled: string) {
    super({ name: untitled, doc: Text.empty, edition: 0 });
  }

  get file(): ListFile {
    return { path: this.state.name, text: this.state.doc.toString() };
  }

  load({ path, text }: Partial<ListFile>): void {
    this.replace(text ?? '');
    this.beginEdition(path ?? this.untitled);
  }

  async open(file: File): Promise<void> {
    const read = await readFile(file);
    if (read.ok) this.load({ path: file.name, text: read.text });
    else this.set({ fault: { kind: read.fault, name: file.name } });
  }

  async format(): Promise<void> {
    const { doc } = this.state;
    const text = await run('formatJson', doc.toString());
    if (doc === this.state.doc) this.replace(text);
  }

  /** Underlines places in `doc`, unless the text has moved on since. */
  mark(doc: Text, marks: Mark[]): void {
    if (doc !== this.state.doc) return;
    const diagnostics = marks.map((mark) => toDiagnostic(doc, mark));
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  goTo(place: Place, origin: HTMLElement): void {
    const { from, to } = rangeOf(this.state.doc, place);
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

  setWording(label: string, strings: Strings): void {
    this.view.dispatch({ effects: this.wording.reconfigure(wording(label, strings)) });
  }

  private follow(update: ViewUpdate): void {
    if (!update.docChanged) return;
    this.set({ doc: update.state.doc, fault: undefined });
    if (update.transactions.some(isOverwrite)) this.beginEdition(this.untitled);
  }

  private beginEdition(name: string): void {
    this.set({ name, edition: this.state.edition + 1, origin: undefined });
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

/** Whether the person replaced all of the text, such as by pasting over it. */
function isOverwrite(transaction: Transaction): boolean {
  let keepsAny = false;
  transaction.changes.iterGaps(() => {
    keepsAny = true;
  });
  return !keepsAny && transaction.annotation(Transaction.userEvent) !== undefined;
}
