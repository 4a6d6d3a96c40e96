// What `check` and `baseline` share.

import { type Context, type ContextFlags, openContext } from '../../baseline/context.js';
import type { Result } from '../../baseline/errors.js';
import type { TargetRequest } from '../../baseline/fetch.js';
import type { DecisionResult } from '../../baseline/result.js';
import type { OpenTarget } from '../../discovery/configured.js';
import { resolveTarget } from '../../discovery/target.js';
import type { Format } from '../../emit/formats.js';
import { captureLive } from '../live.js';
import type { ServerFlags } from '../target-flags.js';

export type PinTargetFlags = ContextFlags & {
  target: ServerFlags;
  label?: string;
  format: Format;
  all?: boolean;
  trustProject?: boolean;
};

/** Resolves the one server that the flags name, and runs `workflow` on it. */
export async function runOnTarget(
  flags: PinTargetFlags,
  workflow: (context: Context, request: TargetRequest) => Promise<Result<DecisionResult>>,
): Promise<Result<DecisionResult>> {
  const opened = await openTarget(flags);
  if (!opened.ok) return opened;

  const { stdio, protocol, timeout, listWait } = flags.target;
  const request: TargetRequest = {
    ...opened.named,
    stdio,
    protocol,
    timeout,
    listWait,
    capture: (target, options) => captureLive(target, options, flags.lang),
  };
  const { context } = opened;
  const result = await workflow(context, request);
  await opened.afterwards?.();
  return result;
}

/** A configured server has the label and the pin that `--all` and its guard use. */
async function openTarget(flags: PinTargetFlags): Promise<Result<OpenTarget>> {
  const opened = await openContext(flags);
  if (!opened.ok) return opened;
  const { config } = flags.target;
  if (config !== undefined) {
    const { openConfigured } = await import('../../discovery/configured.js');
    return openConfigured({ ...flags.target, config }, flags, opened.context);
  }
  const resolved = resolveTarget(flags.target);
  return resolved.ok
    ? { ...opened, named: { target: resolved.target, label: flags.label } }
    : { ...resolved, kind: 'server' };
}
