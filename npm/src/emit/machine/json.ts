// What `--format json` prints about many servers. A target is in it only as it is described.

import { type Outcome, standingOf } from '../../discovery/outcome.js';
import type { Pinned } from '../../discovery/pins.js';
import type { Server } from '../../discovery/roster.js';
import type { Lang } from '../../generated/core.js';
import { describeError, describeFailure, describeWarning } from '../../locales/errors.js';
import type { ConnectError } from '../../mcp/errors.js';
import { describeTarget } from '../../mcp/secrets/describe.js';
import { toCheckJson } from '../pin/json.js';

export function toServersJson(pins: Pinned[], errors: ConnectError[], lang: Lang) {
  const servers = pins.map(({ server, state, baseline, failure }) => ({
    ...identify(server),
    state,
    toolCount: baseline?.toolCount,
    capturedAt: baseline?.capturedAt,
    baselineFile: baseline?.file,
    error: failure && describeFailure(failure, lang),
  }));
  return { servers, errors: describeAll(errors, lang) };
}

export function toSweepJson(
  { verdict, counts, tokens, visits, across, errors }: Outcome,
  lang: Lang,
) {
  const servers = visits.map((visit) => {
    const { server, result } = visit;
    const details = result?.ok
      ? {
          ...toCheckJson(result),
          warnings: result.warnings.map((warning) => describeWarning(warning, lang)),
        }
      : { error: result && describeFailure(result, lang), skipped: server.skip };
    return { ...identify(server), ...details, verdict: standingOf(visit), tokens: visit.tokens };
  });
  const { findings: crossFindings, ignoredCount, appliedSettings } = across;
  return {
    verdict,
    counts,
    tokens,
    servers,
    crossFindings,
    ignoredCount,
    appliedSettings,
    errors: describeAll(errors, lang),
  };
}

function identify({ label, entries, reached }: Server) {
  const target = reached.ok ? reached.target : undefined;
  return {
    label,
    [target?.kind === 'url' ? 'url' : 'command']: target && describeTarget(target),
    isGuarded: reached.ok && reached.guard !== undefined,
    configs: entries.map(({ name, client, file, project, isProjects }) => ({
      name,
      client,
      file,
      project,
      scope: isProjects ? 'project' : 'user',
    })),
  };
}

function describeAll(errors: ConnectError[], lang: Lang) {
  return errors.map((error) => ({ ...error, message: describeError(error, lang) }));
}
