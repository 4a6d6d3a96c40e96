/** The deadline for a whole capture. */
export const TIMEOUT_SECONDS = { default: 60, max: 600 };

/** Enough for the longest known list, even at one tool a page. */
export const MAX_PAGES = 2000;
