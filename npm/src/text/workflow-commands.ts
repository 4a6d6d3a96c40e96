// GitHub's runner reads a job's stdout and stderr, and obeys `::command::` at the start of a
// trimmed line and `##[command]` anywhere in one.

/** The last character of a marker. All but visible ASCII counts as indentation, in any encoding. */
const MARKER_END = /\[(?<=##\[)|:(?<=^[^!-~]*::)/gm;
const PARTIAL_MARKER = /(:|##?)$/;

/** Writes the last character of each marker as a JSON escape, so a JSON text keeps its value. */
export function escapeWorkflowCommands(text: string): string {
  if (!text.includes('::') && !text.includes('##[')) return text;
  return text.replace(MARKER_END, (char) => (char === ':' ? '\\u003a' : '\\u005b'));
}

/**
 * The same for a text that arrives in chunks, holding none back. Any chunk may start a line, since
 * another writer's line can come between two of them.
 */
export function workflowCommandEscaper(): (chunk: string) => string {
  let partial = '';
  return (chunk) => {
    const text = escapeWorkflowCommands(partial + escapeWorkflowCommands(chunk));
    const escaped = text.slice(partial.length);
    partial = PARTIAL_MARKER.exec(text.slice(-2))?.[0] ?? '';
    return escaped;
  };
}
