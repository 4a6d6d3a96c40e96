import { exists } from '../files/paths.js';
import type { Lang } from '../generated/core.js';
import { core } from '../wasm/core.js';
import { displayLabel, originOf, redactLabel } from './label.js';
import { Store, type StoreFlags } from './store.js';
import { storedLabels } from './stored-labels.js';

/** The first store with a baseline or a pending list for `typed`: a label, as it is shown, or its id. */
export async function findStored(
  typed: string,
  flags: StoreFlags & { lang: Lang },
): Promise<{ store: Store; id: string } | undefined> {
  for (const store of Store.candidates(flags)) {
    const has = (id: string) => exists(store.baselineFile(id)) || store.hasPending(id);
    const ids = [core().serverId(typed), ...(/^[\da-f]{16}$/.test(typed) ? [typed] : [])];
    const id = ids.find(has);
    if (id) return { store, id };

    const stored = await storedLabels(store, flags.lang);
    const origin = originOf(store);
    const [only, second] = (stored.ok ? stored.labels : []).filter(
      ({ id, label }) =>
        has(id) && [redactLabel(label, origin), displayLabel(label, origin)].includes(typed),
    );
    if (only) return second ? undefined : { store, id: only.id };
  }
  return undefined;
}
