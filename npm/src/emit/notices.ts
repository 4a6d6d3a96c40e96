import type { Notice } from '../generated/core.js';

/** The notice that some prose is in a language that the scan cannot read. With it, no verdict is shown as clean. */
export function unreadLanguage({ notices }: { notices: Notice[] }): Notice | undefined {
  return notices.find(({ code }) => code === 'unread_language');
}
