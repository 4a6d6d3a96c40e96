import type { Lang } from '../generated/core.js';
import { loadSettings, type SettingsFlags } from '../settings/load.js';
import { fileFailure, type Result } from './errors.js';
import { Store, type StoreFlags } from './store.js';

export type ContextFlags = StoreFlags & SettingsFlags & { lang: Lang };

/** What every workflow needs, whichever server it is about. */
export interface Context {
  store: Store;
  settings: { file?: string; text?: string };
  lang: Lang;
}

export async function openContext(flags: ContextFlags): Promise<Result<{ context: Context }>> {
  const store = Store.open(flags);
  const settings = await loadSettings(store.scope, flags);
  if (!settings.ok) return fileFailure(settings.error, settings.error.file);
  return { ok: true, context: { store, settings, lang: flags.lang } };
}
