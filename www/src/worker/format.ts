import { format } from 'jsonc-parser';

/** Changes white space alone. `JSON.parse` would drop a duplicate key, which is a finding. */
export function formatJson(text: string): string {
  // `applyEdits` copies the whole text for each edit.
  const pieces: string[] = [];
  let done = 0;
  for (const edit of format(text, undefined, { tabSize: 2, insertSpaces: true, eol: '\n' })) {
    pieces.push(text.slice(done, edit.offset), edit.content);
    done = edit.offset + edit.length;
  }
  return pieces.join('') + text.slice(done);
}
