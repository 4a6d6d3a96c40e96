import { listBaselines } from '../../baseline/baselines.js';
import { Store, type StoreFlags } from '../../baseline/store.js';
import type { Format } from '../../emit/formats.js';
import { Output } from '../../emit/output.js';
import { renderBaselines } from '../../emit/text/baselines.js';
import { renderFailure } from '../../emit/text/messages.js';
import type { Lang } from '../../generated/core.js';
import { describeFailure } from '../../locales/errors.js';
import { ExitCode } from '../exit-code.js';

export type ListFlags = StoreFlags & { lang: Lang; format: Format };

export async function list(flags: ListFlags): Promise<ExitCode> {
  const { lang, format } = flags;
  const output = new Output({ lang });
  const store = Store.open(flags);
  const { directory } = store;
  const { baselines, failures } = await listBaselines(store, lang);

  if (format === 'json') {
    output.json({
      directory,
      baselines,
      errors: failures.map((failure) => describeFailure(failure, lang)),
    });
  } else if (baselines.length > 0 || failures.length === 0) {
    output.stdout((context) => renderBaselines(context, baselines, directory));
  }
  for (const failure of failures) output.stderr((context) => renderFailure(context, failure));
  return failures.length > 0 ? ExitCode.error : ExitCode.passed;
}
