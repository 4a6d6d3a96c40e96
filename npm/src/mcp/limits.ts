/** The deadline for a whole capture. */
export const TIMEOUT_SECONDS = { default: 60, max: 600 };

/** Enough for the longest known list, even at one tool a page. */
export const MAX_PAGES = 2000;

/** The default wait for a late list. Most servers declare `listChanged`, so most captures pay it. */
export const LIST_WAIT_SECONDS = 0.3;
