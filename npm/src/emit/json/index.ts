// `--format json`. All but `lint` load on demand.
import { describeFailure } from '../../locales/errors.js';
import type { Emitter } from '../emitter.js';
import { logList } from '../stderr.js';

export const emitter: Emitter = {
  reportOnly: true,

  /** One list gives its report. Several give an array, in which each names its file. */
  lint(output, results) {
    const values = results.lists.map((list) => ({
      ...(results.isSeveral && { file: list.name }),
      ...(list.ok ? list.report : { error: list.error }),
    }));
    output.json(results.isSeveral ? values : values[0]);
    for (const list of results.lists) if (list.ok) logList(output, list, results);
  },

  async diff(output, result) {
    if (!result.ok) return output.json({ error: result.error });
    const { diffNotes } = await import('../summary.js');
    output.json(result.report);
    for (const note of diffNotes(result)) output.message('note', note);
  },

  async check(output, result) {
    const { toCheckJson } = await import('./check.js');
    output.json(toCheckJson(result));
  },

  async checkAll(output, batch) {
    const { toBatchJson } = await import('./servers.js');
    output.json(toBatchJson(batch, output.lang));
  },

  eval: (output, { report, run, summary }) =>
    output.json({ verdict: run.verdict, ...summary, ...report }),

  failure(output, failure) {
    output.json({ error: describeFailure(failure, output.lang) });
  },
};
