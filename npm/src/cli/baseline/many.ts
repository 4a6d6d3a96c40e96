// `check` and `baseline` on all the servers of the machine, or of a config.

import { type Context, openContext } from '../../baseline/context.js';
import type { Result } from '../../baseline/errors.js';
import type { FetchedTarget } from '../../baseline/fetch.js';
import type { DecisionResult } from '../../baseline/result.js';
import { crossCheck, decideAll, type FetchedServer, fetchAll } from '../../discovery/batch.js';
import { discoverInConfig, discoverServers } from '../../discovery/discover.js';
import { recordEntries } from '../../discovery/project-record.js';
import type { ConfiguredServer } from '../../discovery/servers.js';
import { withUserSkips } from '../../discovery/user-skips.js';
import { loadEmitter } from '../../emit/formats.js';
import { renderBatchVerdict } from '../../emit/text/check-all.js';
import type { CrossOptions } from '../../generated/core.js';
import { STRINGS } from '../../locales/index.js';
import { EXIT_CODES, type ExitCode } from '../exit-code.js';
import { fail } from '../fail.js';
import { interruptibly } from '../live.js';
import { startSpinner } from '../spinner.js';
import { outputFor } from './report.js';
import type { PinTargetFlags } from './target.js';

type Flags = PinTargetFlags & { verbose?: boolean };

export async function runOnMany(
  given: Flags,
  { failOn }: Pick<CrossOptions, 'failOn'>,
  job: (context: Context, fetched: FetchedTarget) => Promise<Result<DecisionResult>>,
): Promise<ExitCode> {
  const flags = { ...given, global: given.global || given.all };
  const { lang, format, trustProject, target } = flags;
  const output = outputFor(flags);
  const opened = await openContext(flags);
  if (!opened.ok) return fail(opened, flags);
  const { store, settings } = opened.context;

  const discovered = await (target.config === undefined
    ? discoverServers({ remember: true, trustProject })
    : discoverInConfig(target.config, store.scope, { remember: true }));
  if (!discovered.ok) return fail(discovered, flags);
  if (discovered.unsaved) output.message('note', STRINGS[lang].servers.unsaved(discovered.unsaved));
  const recorded = await recordEntries(store, discovered.servers);
  if (!recorded.ok) return fail(recorded, flags);

  const fetched = await fetchWithProgress(withUserSkips(discovered.servers, opened.context), flags);
  const serverResults = await decideAll(fetched, job);
  await recordEntries(store, discovered.servers);
  const compared = crossCheck(serverResults, {
    settings: settings.text,
    settingsFile: settings.file,
    lang,
    failOn,
    unreadableConfigs: discovered.errors.length,
  });
  if (!compared.ok) return fail(compared, flags);

  const batch = { ...compared, errors: discovered.errors };
  await (await loadEmitter(format)).checkAll(output, batch);
  // When stdout is for a program, the person still sees the verdict.
  if (format !== 'text') output.stderr((context) => renderBatchVerdict(context, batch));
  return EXIT_CODES[compared.across.verdict];
}

function fetchWithProgress(servers: ConfiguredServer[], flags: Flags): Promise<FetchedServer[]> {
  const { protocol, timeout, listWait } = flags.target;
  const total = servers.filter(({ skip }) => !skip).length;
  return interruptibly(async (signal) => {
    let progress = '';
    const stopSpinner = startSpinner(() => progress);
    try {
      return await fetchAll(
        servers,
        flags,
        { protocol, timeout, listWait, signal },
        (done, labels) => {
          progress = STRINGS[flags.lang].servers.progress(done, total, labels);
        },
      );
    } finally {
      stopSpinner();
    }
  });
}
