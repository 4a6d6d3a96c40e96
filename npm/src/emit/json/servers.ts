// What `--format json` prints about many servers. Commands and URLs have their secrets hidden.

import type { ListedBaseline } from '../../baseline/baselines.js';
import { serverStatus } from '../../discovery/batch.js';
import type { PinState } from '../../discovery/pin-state.js';
import type { ConfiguredServer } from '../../discovery/servers.js';
import type { Lang } from '../../generated/core.js';
import { describeError, describeFailure, describeWarning } from '../../locales/errors.js';
import type { ConnectError } from '../../mcp/errors.js';
import { describeTarget } from '../../mcp/secrets/describe.js';
import type { BatchSummary } from '../emitter.js';
import { totalTokens } from '../summary.js';
import { toCheckJson } from './check.js';

export function toServersJson(
  pins: PinState[],
  unused: ListedBaseline[],
  errors: ConnectError[],
  lang: Lang,
) {
  const servers = pins.map(({ server, state, baseline, failure }) => ({
    ...identify(server),
    state,
    toolCount: baseline?.toolCount,
    capturedAt: baseline?.capturedAt,
    baselineFile: baseline?.file,
    error: failure && describeFailure(failure, lang),
  }));
  const unusedPins = unused.map(({ target, toolCount, capturedAt, file }) => ({
    label: target,
    toolCount,
    capturedAt,
    baselineFile: file,
  }));
  return { servers, unusedPins, errors: describeAll(errors, lang) };
}

export function toBatchJson(batch: BatchSummary, lang: Lang) {
  const { serverResults, across, errors } = batch;
  const servers = serverResults.map((entry) => {
    const { server, result } = entry;
    const details = result?.ok
      ? {
          ...toCheckJson(result),
          warnings: result.warnings.map((warning) => describeWarning(warning, lang)),
        }
      : { error: result && describeFailure(result, lang), skipped: server.skip };
    return { ...identify(server), ...details, verdict: serverStatus(entry), tokens: entry.tokens };
  });
  const { verdict, counts, findings: crossFindings, ignoredCount, appliedSettings } = across;
  return {
    verdict,
    counts,
    tokens: totalTokens(batch),
    servers,
    crossFindings,
    ignoredCount,
    appliedSettings,
    errors: describeAll(errors, lang),
  };
}

function identify({ label, entries, resolved }: ConfiguredServer) {
  const target = resolved.ok ? resolved.target : undefined;
  return {
    label,
    [target?.kind === 'url' ? 'url' : 'command']: target && describeTarget(target),
    isGuarded: resolved.ok && resolved.guard !== undefined,
    configs: entries.map(({ name, client, file, project, scope }) => ({
      name,
      client,
      file,
      project,
      scope,
    })),
  };
}

function describeAll(errors: ConnectError[], lang: Lang) {
  return errors.map((error) => ({ ...error, message: describeError(error, lang) }));
}
