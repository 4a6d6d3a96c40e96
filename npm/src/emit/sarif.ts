// `--format sarif`.
import { lintToSarif } from '../index.js';
import { STRINGS } from '../locales/index.js';
import type { Emitter } from './emitter.js';
import { toSweepSarif } from './machine/sarif.js';
import { logList } from './stderr.js';

export const emitter: Emitter = {
  lint(output, results) {
    for (const list of results.lists) {
      if (list.ok && !list.file) output.message('note', STRINGS[output.lang].notInFile);
      logList(output, list, results);
    }
    const lists = results.lists.filter((list) => list.ok);
    if (lists.length < results.lists.length) return;
    const result = lintToSarif(
      lists.map(({ file, name, text }) => ({ path: file ?? name, text })),
      lists[0]?.options,
    );
    if (!result.ok) throw new Error(result.error.message);
    output.json(result.sarif);
  },
  diff() {},
  check: (output, { sarif = '' }) => output.json(JSON.parse(sarif)),
  checkAll: (output, batch) => output.json(toSweepSarif(batch, output.lang)),
  failure() {},
};
