import { discoverServers } from '../../discovery/discover.js';
import { readPinState } from '../../discovery/pin-state.js';
import { renderConnectError } from '../../emit/connect/messages.js';
import { toServersJson } from '../../emit/machine/json.js';
import { renderServers } from '../../emit/machine/servers.js';
import type { Lang } from '../../generated/core.js';
import { Printer } from '../baseline/printer.js';
import { ExitCode } from '../exit-code.js';
import type { Format } from '../flags.js';
import { Output } from '../output.js';

export type ServersFlags = { lang: Lang; format: Format; baselineDir?: string };

export async function servers(flags: ServersFlags): Promise<ExitCode> {
  const { lang, format } = flags;
  const survey = await discoverServers({ remember: false });
  if (!survey.ok) return new Printer(flags).fail(survey);
  const { errors } = survey;
  const pins = await Promise.all(survey.servers.map((server) => readPinState(server, flags)));

  const output = new Output(lang);
  if (format === 'json') output.json(toServersJson(pins, errors, lang));
  else output.result((screen) => renderServers(screen, pins, lang));
  for (const error of errors) output.remark((screen) => renderConnectError(screen, error, lang));
  const isIncomplete = errors.length > 0 || pins.some(({ state }) => state === 'error');
  return isIncomplete ? ExitCode.error : ExitCode.passed;
}
