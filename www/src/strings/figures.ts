import { LIMITS } from 'forecall/browser';
import { MAX_LINK_LENGTH, MAX_UNPACKED_BYTES } from '../share/link.js';

/** Both languages group digits in the same way. */
export const number: (value: number) => string = new Intl.NumberFormat('en').format;

export const FILE_LIMIT = `${LIMITS.maxBytes / 2 ** 20} MiB`;
export const UNPACKED_LIMIT = `${MAX_UNPACKED_BYTES / 2 ** 20} MiB`;
export const LINK_LIMIT = number(MAX_LINK_LENGTH);
