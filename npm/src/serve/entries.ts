// Finds the configured server that a model's command is.
import { homedir } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import type { StdioTarget } from '../connect/target.js';
import type { Server } from '../machine/roster.js';
import type { Skip } from '../machine/skip.js';
import { realPath } from '../store/store.js';

/** One that may be started comes before one that is skipped. */
export function findConfigured(
  wanted: StdioTarget,
  servers: Server[],
): { target: StdioTarget; skip?: Skip } | undefined {
  const equal = servers.flatMap(({ reached, skip }) =>
    reached.ok && reached.target.kind === 'stdio' && isEqual(wanted, reached.target)
      ? [{ target: reached.target, skip }]
      : [],
  );
  return equal.find(({ skip }) => !skip) ?? equal[0];
}

function isEqual(wanted: StdioTarget, entry: StdioTarget): boolean {
  const words = ({ command, args, env = {} }: StdioTarget) => [command, args, env];
  // A user's entry that names no directory starts in the home directory.
  const directories = wanted.cwd === undefined ? ['.', homedir()] : [wanted.cwd];
  return (
    isDeepStrictEqual(words(wanted), words(entry)) &&
    directories.map(realPath).includes(realPath(entry.cwd ?? '.'))
  );
}
