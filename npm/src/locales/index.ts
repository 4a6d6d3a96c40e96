import type { Lang } from '../generated/core.js';
import { en } from './en/index.js';
import { ja } from './ja/index.js';

/** The package's own messages. Those of diagnostics and input errors come from the core. */
export type Strings = typeof en;

export const STRINGS: Record<Lang, Strings> = { en, ja };
