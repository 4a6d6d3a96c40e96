import type { Lang } from '../../generated/core.js';
import { en } from './en.js';
import { ja } from './ja.js';

export const MACHINE_STRINGS: Record<Lang, typeof en> = { en, ja };
