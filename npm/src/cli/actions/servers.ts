import { openContext } from '../../baseline/context.js';
import { discoverServers } from '../../discovery/discover.js';
import { readPinState, unusedPins } from '../../discovery/pin-state.js';
import { withUserSkips } from '../../discovery/user-skips.js';
import type { Format } from '../../emit/formats.js';
import { toServersJson } from '../../emit/json/servers.js';
import { stack } from '../../emit/layout.js';
import { Output } from '../../emit/output.js';
import { renderConnectError } from '../../emit/text/messages.js';
import { renderServers, renderUnusedPins } from '../../emit/text/servers.js';
import type { Lang } from '../../generated/core.js';
import { ExitCode } from '../exit-code.js';
import { fail } from '../fail.js';

export type ServersFlags = { lang: Lang; format: Format; baselineDir?: string };

export async function servers(flags: ServersFlags): Promise<ExitCode> {
  const { lang, format } = flags;
  const discovered = await discoverServers({ remember: false });
  if (!discovered.ok) return fail(discovered, flags);
  const { errors } = discovered;
  const opened = await openContext({ ...flags, global: true });
  if (!opened.ok) return fail(opened, flags);
  const servers = withUserSkips(discovered.servers, opened.context);
  const pins = await Promise.all(servers.map((server) => readPinState(server, flags)));
  // A config that cannot be read may use any pin.
  const unused = errors.length > 0 ? [] : await unusedPins(pins, flags);

  const output = new Output({ lang });
  if (format === 'json') output.json(toServersJson(pins, unused, errors, lang));
  else
    output.stdout((context) =>
      stack(renderServers(context, pins), renderUnusedPins(context, unused)),
    );
  for (const error of errors) output.stderr((context) => renderConnectError(context, error));
  const isIncomplete = errors.length > 0 || pins.some(({ state }) => state === 'error');
  return isIncomplete ? ExitCode.error : ExitCode.passed;
}
