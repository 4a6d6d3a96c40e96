// Finds the store, the settings and the label for one configured server.

import { hasBaseline } from '../baseline/baselines.js';
import { type Context, type ContextFlags, openContext } from '../baseline/context.js';
import type { Result } from '../baseline/errors.js';
import type { NamedTarget } from '../baseline/identity.js';
import { failed } from '../mcp/errors.js';
import type { Target } from '../mcp/types.js';
import { discoverEntry } from './discover.js';
import { recordEntries } from './project-record.js';
import { resolveTarget, type TargetFlags } from './target.js';
import { type GuardConfig, namedTarget, unwrapEntry } from './unwrap.js';

/** A guarded server's pin is where its guard keeps it, unless our own flags say otherwise. */
export function contextFor(
  flags: ContextFlags,
  guard?: GuardConfig,
): Promise<Result<{ context: Context }>> {
  const isGuardsStore = flags.baselineDir === undefined && guard?.baselineDir !== undefined;
  return openContext({
    ...flags,
    baselineDir: flags.baselineDir ?? guard?.baselineDir,
    // Like the guard itself, ignore the current project's settings.
    global: flags.global || isGuardsStore,
    settings: flags.settings ?? guard?.settings,
  });
}

/** For `guard --config FILE --server NAME`: the name if it is pinned, else the label that `--all` uses. */
export async function labelForGuard(
  entry: { config: string; name: string },
  { store }: Context,
): Promise<string> {
  const found = await discoverEntry(entry, 'user', { remember: true });
  // A damaged record is reported when the baseline is looked for.
  return found.ok && !hasBaseline(store, entry.name) ? found.server.label : entry.name;
}

export interface OpenTarget {
  context: Context;
  named: NamedTarget;
  /** Records the entry in a project's store. Call it after anything that may pin the target. */
  afterwards?: () => Promise<unknown>;
}

/** Resolves `--config FILE --server NAME`. `context` applies unless the entry's guard has its own. */
export async function openConfigured(
  where: TargetFlags & { config: string },
  flags: ContextFlags & { label?: string },
  context: Context,
): Promise<Result<OpenTarget>> {
  const { config, server: name } = where;
  const remember = flags.label === undefined;
  const found = await discoverEntry({ config, name }, context.store.scope, { remember });
  if (!found.ok) return found;
  const { label, resolved } = found.server;
  if (remember && !resolved.ok && resolved.error.code === 'label_taken')
    return { ...resolved, kind: 'server' };
  const given = resolveTarget(where, found.entry);
  if (!given.ok) return { ...given, kind: 'server' };
  const record = () => recordEntries(context.store, remember ? found.servers : []);
  const recorded = await record();
  if (!recorded.ok) return recorded;
  try {
    // An entry is a command or a URL, never a saved list.
    const { target, guard } = unwrapEntry(given.target as Target, found.entry);
    const opened = guard ? await contextFor(flags, guard) : { ok: true as const, context };
    const named = remember
      ? namedTarget(guard?.label ?? label, { target, guard })
      : { target, label: flags.label };
    return opened.ok ? { ...opened, named, afterwards: record } : opened;
  } catch (thrown) {
    return { ...failed(thrown), kind: 'server' };
  }
}
