import { systemErrorCode } from '../../baseline/errors.js';
import { findStored } from '../../baseline/find-stored.js';
import type { StoreFlags } from '../../baseline/store.js';
import { paragraph } from '../../emit/context.js';
import { Output } from '../../emit/output.js';
import type { Lang } from '../../generated/core.js';
import { STRINGS } from '../../locales/index.js';
import { agree } from '../ask.js';
import { ExitCode } from '../exit-code.js';

export type ForgetFlags = StoreFlags & { lang: Lang; yes?: boolean };

export async function forget(label: string, flags: ForgetFlags): Promise<ExitCode> {
  const output = new Output(flags);
  const strings = STRINGS[flags.lang].baseline;
  const found = await findStored(label, flags);
  if (!found) {
    output.message('error', strings.noSuchPin(label));
    return ExitCode.error;
  }
  const { store, id } = found;
  output.stderr((context) => paragraph(context, strings.willForget(label, store.baselineFile(id))));
  const answer = await agree(strings.forgetQuestion, flags);
  if (answer !== ExitCode.passed) return answer;
  try {
    await store.remove(id);
  } catch (thrown) {
    output.message('error', strings.cannotForget(systemErrorCode(thrown)));
    return ExitCode.error;
  }
  output.stdout(() => [strings.forgotten]);
  return ExitCode.passed;
}
