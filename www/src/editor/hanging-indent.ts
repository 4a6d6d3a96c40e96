import { RangeSetBuilder } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view';

/** Deeper than this, an indent would leave a phone no room for the text. */
const MAX_COLUMNS = 16;

/** Indents the wrapped rows of a long line, so that the JSON's nesting stays visible. */
export const hangingIndent = EditorView.decorations.of((view): DecorationSet => {
  const builder = new RangeSetBuilder<Decoration>();
  const { doc } = view.state;
  const last = doc.lineAt(view.viewport.to).number;
  for (let number = doc.lineAt(view.viewport.from).number; number <= last; number++) {
    const { from, text } = doc.line(number);
    const columns = `${text.slice(0, MAX_COLUMNS)}.`.search(/[^ ]/);
    builder.add(from, from, Decoration.line({ attributes: { style: `--hang: ${columns}ch` } }));
  }
  return builder.finish();
});
