// One configured server, as the pinning commands see it.
import { failed } from '../connect/errors.js';
import { resolveTarget, type Target, type TargetFlags } from '../connect/target.js';
import { type Context, type ContextFlags, openContext } from '../pin/context.js';
import type { Result } from '../pin/errors.js';
import { surveyEntry } from './survey.js';
import { type Guard, unwrapPlaced } from './unwrap.js';

/** A guarded server's pin is where its guard keeps it, unless our own flags say otherwise. */
export function contextFor(
  flags: ContextFlags,
  guard?: Guard,
): Promise<Result<{ context: Context }>> {
  const isGuardsStore = flags.baselineDir === undefined && guard?.baselineDir !== undefined;
  return openContext({
    ...flags,
    baselineDir: flags.baselineDir ?? guard?.baselineDir,
    // As in the guard, the project that we happen to be in has no say there.
    global: flags.global || isGuardsStore,
    settings: flags.settings ?? guard?.settings,
  });
}

/** What `--config FILE --server NAME` means. `context` is that of the flags alone. */
export async function openConfigured(
  where: TargetFlags & { config: string },
  flags: ContextFlags & { label?: string },
  context: Context,
): Promise<Result<{ context: Context; target: Target; label: string }>> {
  const { config, server: name } = where;
  const remember = flags.label === undefined;
  const found = await surveyEntry({ config, name }, context.store.scope, { remember });
  if (!found.ok) return found;
  const { label, reached } = found.server;
  if (remember && !reached.ok && reached.error.code === 'label_taken')
    return { ...reached, kind: 'server' };
  const resolved = resolveTarget(where, found.entry);
  if (!resolved.ok) return { ...resolved, kind: 'server' };
  try {
    // An entry is a command or a URL, never a saved list.
    const { target, guard } = unwrapPlaced(resolved.target as Target, found.entry);
    const opened = guard ? await contextFor(flags, guard) : { ok: true as const, context };
    return opened.ok ? { ...opened, target, label: flags.label ?? guard?.label ?? label } : opened;
  } catch (thrown) {
    return { ...failed(thrown), kind: 'server' };
  }
}
