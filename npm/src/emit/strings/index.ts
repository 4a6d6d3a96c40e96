import type { Lang } from '../../generated/core.js';
import { en } from './en.js';
import { ja } from './ja.js';

/** What the front end says for itself. The words of findings and refusals come from the core. */
export type Strings = typeof en;

export const STRINGS: Record<Lang, Strings> = { en, ja };
