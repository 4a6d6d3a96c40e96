import type { Failed } from '../baseline/errors.js';
import { type Format, loadEmitter } from '../emit/formats.js';
import { Output } from '../emit/output.js';
import { renderFailure } from '../emit/text/messages.js';
import type { Lang } from '../generated/core.js';
import { ExitCode } from './exit-code.js';

/** Reports that a command has no result: in its format, and always on stderr. */
export async function fail(
  failure: Failed,
  { lang, format = 'text' }: { lang: Lang; format?: Format },
): Promise<ExitCode> {
  const output = new Output({ lang });
  await (await loadEmitter(format)).failure(output, failure);
  output.stderr((context) => renderFailure(context, failure));
  return ExitCode.error;
}
