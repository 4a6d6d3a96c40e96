// `guard --install` and `--uninstall`.
import { type Result, systemErrorCode } from '../../baseline/errors.js';
import { discoverEntry, discoverInConfig, discoverServers } from '../../discovery/discover.js';
import type { ConfiguredServer } from '../../discovery/servers.js';
import { paragraph } from '../../emit/context.js';
import { Output } from '../../emit/output.js';
import { renderConnectError } from '../../emit/text/messages.js';
import type { ConfigFile } from '../../install/config-file.js';
import { type Chosen, plan } from '../../install/plan.js';
import { renderSteps } from '../../install/render.js';
import { STRINGS } from '../../locales/index.js';
import type { ConnectError } from '../../mcp/errors.js';
import type { GuardFlags } from '../actions/guard.js';
import { agree } from '../ask.js';
import { ExitCode } from '../exit-code.js';
import { fail } from '../fail.js';
import { interruptibly } from '../live.js';
import { launcher } from './print-config.js';

export async function editConfigs(flags: GuardFlags): Promise<ExitCode> {
  const output = new Output(flags);
  const strings = STRINGS[flags.lang].guard.install;
  const say = (text: string) => output.stdout((context) => paragraph(context, text));
  const found = await choose(flags);
  if (!found.ok) return fail(found, flags);
  for (const error of found.errors) output.stderr((context) => renderConnectError(context, error));

  const action = flags.uninstall ? 'uninstall' : 'install';
  const steps = await interruptibly((signal) =>
    plan(found.chosen, {
      action,
      isNamed: !flags.all,
      launcher: (label) => launcher(flags, label),
      capture: { environment: 'minimal', timeout: flags.target.timeout, listWait: 0, signal },
    }),
  );
  output.stdout((context) => renderSteps(context, steps, action));
  const configs = new Set(steps.flatMap((step) => (step.kind === 'edited' ? step.config : [])));
  if (configs.size > 0) {
    const answer = await agree(strings.question, flags);
    if (answer !== ExitCode.passed) return answer;
  }

  const save = (config: ConfigFile) => {
    try {
      const backup = config.save();
      if (backup) say(strings.saved(config.file, backup));
      else output.message('error', strings.changedMeanwhile(config.file));
      return backup !== undefined;
    } catch (thrown) {
      output.message('error', strings.cannotWrite(config.file, systemErrorCode(thrown)));
      return false;
    }
  };
  const saved = [...configs].map(save);
  if (saved.includes(true)) say(strings.restart);
  if (saved.includes(false) || found.errors.length > 0) return ExitCode.error;
  const isRefused = flags.target.server !== undefined && steps[0]?.kind === 'left';
  return isRefused ? ExitCode.failed : ExitCode.passed;
}

/** Each entry has the label that `check --all` gives it, so that its pin still applies. */
async function choose({
  target: { config, server: name },
}: GuardFlags): Promise<Result<{ chosen: Chosen[]; errors: ConnectError[] }>> {
  const options = { remember: true };
  if (config === undefined) {
    const found = await discoverServers(options);
    return found.ok ? { ...found, chosen: entriesOf(found.servers) } : found;
  }
  if (name !== undefined) {
    const found = await discoverEntry({ config, name }, 'user', options);
    return found.ok ? { ok: true, chosen: [found], errors: [] } : found;
  }
  const found = await discoverInConfig(config, 'user', options);
  if (!found.ok) return found;
  const chosen = entriesOf(found.servers).filter(({ entry }) => found.named.includes(entry));
  return { ...found, chosen };
}

function entriesOf(servers: ConfiguredServer[]): Chosen[] {
  return servers.flatMap((server) => server.entries.map((entry) => ({ server, entry })));
}
