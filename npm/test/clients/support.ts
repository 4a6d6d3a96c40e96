import { lintToolsList } from 'forecall';

export const tool = (fields = {}) => ({
  name: 'book_room',
  description: 'Books a room.',
  inputSchema: { type: 'object', properties: {} },
  ...fields,
});
export const objectOf = (it) => ({ type: 'object', properties: { it } });
export const taking = (it) => tool({ inputSchema: objectOf(it) });
export const returning = (it) => tool({ outputSchema: objectOf(it) });

/** The `spec` and `compat` findings on some tools, and the matrix by target. */
export function judge(tools, options) {
  const { report } = lintToolsList(JSON.stringify({ tools }), options);
  const findings = [...report.serverIssues, ...report.tools.flatMap(({ issues }) => issues)].filter(
    ({ category }) => category === 'spec' || category === 'compat',
  );
  const matrix = Object.fromEntries(report.matrix.map((row) => [row.target, row]));
  return { report, findings, matrix };
}

/** Picks from a list, the same way on every run. */
export function picker(seed) {
  let state = seed;
  return (choices) => {
    state = (state * 48271) % (2 ** 31 - 1);
    return choices[state % choices.length];
  };
}
