// `check` and `baseline` on all the servers of the machine, or of a config.

import { type Context, openContext } from '../../baseline/context.js';
import type { Result } from '../../baseline/errors.js';
import type { FetchedTarget } from '../../baseline/fetch.js';
import type { DecisionResult } from '../../baseline/result.js';
import { crossCheck, decideAll, type FetchedServer, fetchAll } from '../../discovery/batch.js';
import { discoverInConfig, discoverServers } from '../../discovery/discover.js';
import { type BatchSummary, summarizeBatch } from '../../discovery/outcome.js';
import { recordEntries } from '../../discovery/project-record.js';
import type { ConfiguredServer } from '../../discovery/servers.js';
import { toSweepJson } from '../../emit/machine/json.js';
import { renderSweep, renderTally } from '../../emit/machine/report.js';
import { toSweepSarif } from '../../emit/machine/sarif.js';
import type { CrossOptions } from '../../generated/core.js';
import { STRINGS } from '../../locales/index.js';
import type { ExitCode } from '../exit-code.js';
import { interruptibly } from '../live.js';
import { Output } from '../output.js';
import { startSpinner } from '../spinner.js';
import { renderManyForCi } from './many-ci.js';
import { EXIT_CODES, Printer } from './printer.js';
import type { PinTargetFlags } from './target.js';

type Flags = PinTargetFlags & { verbose?: boolean };

export async function runOnMany(
  given: Flags,
  { failOn }: Pick<CrossOptions, 'failOn'>,
  job: (context: Context, seen: FetchedTarget, sarif: boolean) => Promise<Result<DecisionResult>>,
): Promise<ExitCode> {
  const flags = { ...given, global: given.global || given.all };
  const { lang, format, trustProject, target } = flags;
  const printer = new Printer(flags);
  const opened = await openContext(flags);
  if (!opened.ok) return printer.fail(opened);
  const { store, settings } = opened.context;

  const survey = await (target.config === undefined
    ? discoverServers({ remember: true, trustProject })
    : discoverInConfig(target.config, store.scope, { remember: true }));
  if (!survey.ok) return printer.fail(survey);
  if (survey.unsaved) printer.remark('note', STRINGS[lang].servers.unsaved(survey.unsaved));
  const recorded = await recordEntries(store, survey.servers);
  if (!recorded.ok) return printer.fail(recorded);

  const sarif = format === 'sarif';
  const seen = await observeWithProgress(survey.servers, flags);
  const serverResults = await decideAll(seen, (context, seen) => job(context, seen, sarif));
  await recordEntries(store, survey.servers);
  const sweep = crossCheck(serverResults, {
    settings: settings.text,
    settingsFile: settings.file,
    lang,
    failOn,
    sarif,
  });
  if (!sweep.ok) return printer.fail(sweep);

  const outcome = summarizeBatch(sweep, survey.errors);
  print(outcome, flags);
  return EXIT_CODES[outcome.verdict];
}

function observeWithProgress(servers: ConfiguredServer[], flags: Flags): Promise<FetchedServer[]> {
  const { protocol, timeout } = flags.target;
  const total = servers.filter(({ skip }) => !skip).length;
  return interruptibly(async (signal) => {
    let progress = '';
    const stopSpinner = startSpinner(() => progress);
    try {
      return await fetchAll(servers, flags, { protocol, timeout, signal }, (done, labels) => {
        progress = STRINGS[flags.lang].servers.progress(done, total, labels);
      });
    } finally {
      stopSpinner();
    }
  });
}

/** Only `check` may cut a diff short: what is being pinned is shown whole. */
function print(outcome: BatchSummary, { lang, format, verbose = true }: Flags): void {
  const output = new Output(lang);
  const view = { lang, verbose };
  if (format === 'text') return void output.result((screen) => renderSweep(screen, outcome, view));
  if (format === 'github' || format === 'markdown') {
    output.withoutColor().result((screen) => renderManyForCi(screen, outcome, { ...view, format }));
  } else output.json((format === 'json' ? toSweepJson : toSweepSarif)(outcome, lang));
  output.remark((screen) => renderTally(screen, outcome, lang));
}
