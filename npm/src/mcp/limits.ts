/** For a whole capture. */
export const TIMEOUT_SECONDS = { default: 60, max: 600 };

/** More than the longest known list would take at one tool a page. */
export const MAX_PAGES = 2000;
