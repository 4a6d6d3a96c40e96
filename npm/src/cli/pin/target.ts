// What `check` and `baseline` share.
import { resolveTarget } from '../../connect/target.js';
import { type Context, type ContextFlags, openContext } from '../../pin/context.js';
import type { Result } from '../../pin/errors.js';
import type { TargetRequest } from '../../pin/observe.js';
import type { Settled } from '../../pin/settle.js';
import type { ExitCode } from '../exit-code.js';
import { captureLive } from '../live.js';
import type { ServerFlags } from '../target-flags.js';
import type { Format } from './flags.js';
import { Printer } from './printer.js';

export type PinTargetFlags = ContextFlags & { target: ServerFlags; label?: string; format: Format };

export async function runOnTarget(
  flags: PinTargetFlags,
  workflow: (
    context: Context,
    request: TargetRequest,
    printer: Printer,
  ) => Promise<Result<Settled>>,
): Promise<ExitCode> {
  const printer = new Printer(flags);
  const opened = await openContext(flags);
  if (!opened.ok) return printer.fail(opened);
  const resolved = resolveTarget(flags.target);
  if (!resolved.ok) return printer.fail({ ...resolved, kind: 'server' });

  const { stdio, protocol, timeout } = flags.target;
  const request: TargetRequest = {
    target: resolved.target,
    label: flags.label,
    stdio,
    protocol,
    timeout,
    sarif: flags.format === 'sarif',
    capture: (target, options) => captureLive(target, options, flags.lang),
  };
  const { context } = opened;
  return printer.finish(await workflow(context, request, printer), context.settings.file);
}
