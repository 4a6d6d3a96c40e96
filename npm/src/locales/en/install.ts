import type { SkipReason } from '../../discovery/skip.js';
import type { Obstacle } from '../../install/obstacle.js';
import { grouped } from '../../text/numbers.js';

export const install = {
  tally: (edited: number, unchanged: number, left: number) =>
    `Entries: ${grouped(edited)} to edit, ${grouped(unchanged)} with nothing to change, ${grouped(left)} left out.`,
  question: 'Make these edits? [y/N] ',
  saved: (file: string, backup: string) => `Edited ${file}. Backup: ${backup}`,
  restart: 'Restart each client, so that it reads its config again.',
  changedMeanwhile: (file: string) =>
    `${file} changed after it was read, so it was left alone. Run this again.`,
  cannotWrite: (file: string, reason: string) =>
    `${file} or its backup cannot be written (${reason}).`,

  left(obstacle: Obstacle, states: Record<SkipReason, string>): string {
    switch (obstacle.code) {
      case 'skipped':
        return `Left out (${states[obstacle.reason]}). Run this again if the client comes to start it from this entry.`;
      case 'project':
        return "Left out: a project's config is edited only when you name it:";
      case 'sandboxed':
        return "Left out: in the client's sandbox the guard could not reach its pins. Keep the sandbox, or turn it off and run this again.";
      case 'plugin':
        return "Left out: an update of its plugin would remove the guard. Copy the entry into your own config, turn the plugin's off, and run this again.";
      case 'transport':
        return 'Left out: the guard speaks only stdio, Streamable HTTP and HTTP+SSE. If the server offers one of them, switch to it and run this again.';
      case 'client_field':
        return `Left out: only the client can apply "${obstacle.field}". Replace it with a header or \`forecall login\`, and run this again.`;
      case 'needs_login':
        return "Left out: the server needs a sign-in, and the guard cannot use the client's. Sign in, and run this again:";
      case 'unreachable':
        return 'Left out: the server could not be asked whether it needs a sign-in. Run this again once this works:';
      case 'invalid':
        return 'Left out: the entry cannot be used as it is. To see why:';
      case 'layout':
        return 'Left out: the entry cannot be edited without changing something else. Edit it by hand.';
      case 'own_flags':
        return "Left out: this guard's flags cannot be turned into an entry. Edit it by hand.";
    }
  },
};
