// `--format sarif`.

import type { ServerResult } from '../discovery/batch.js';
import type { Lang, Notification } from '../generated/core.js';
import { lintToSarif } from '../index.js';
import { describeError, describeFailure } from '../locales/errors.js';
import { STRINGS } from '../locales/index.js';
import { toSarif } from '../wasm/runs.js';
import type { Emitter } from './emitter.js';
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
  check: (output, { run }) => output.json(toSarif([run], { lang: output.lang })),
  checkAll(output, { serverResults, across, errors, verdict }) {
    const { lang } = output;
    const runs = serverResults.flatMap(({ server, result }) =>
      result?.ok ? { ...result.run, server: server.label } : [],
    );
    const notifications = [
      ...errors.map((error) => ({ level: 'error' as const, message: describeError(error, lang) })),
      ...serverResults.flatMap((server) => whyUnchecked(server, lang) ?? []),
    ];
    output.json(toSarif([across.run, ...runs], { lang, execution: { verdict, notifications } }));
  },
  failure() {},
};

function whyUnchecked({ server, result }: ServerResult, lang: Lang): Notification | undefined {
  const { standing, state, status } = STRINGS[lang].servers;
  const about = (level: Notification['level'], text: string) => ({
    level,
    message: `${server.label}: ${text}`,
  });
  if (server.skip) return about('note', `${standing.skipped} (${state[server.skip]})`);
  if (result?.ok === false) return about('error', describeFailure(result, lang).message);
  return result?.report.status === 'missing' ? about('error', status.missing) : undefined;
}
