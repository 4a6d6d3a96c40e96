import { join } from 'node:path';
import { ADD, ECHO, tool } from '../baseline/support.js';
import { BIN } from '../support/forecall.js';
import { project } from '../support/project.js';
import { launches, mockCommand } from '../support/servers.js';

export const CURSOR = 'home/.cursor/mcp.json';
export const CLAUDE = 'home/.claude.json';
export const GEMINI = 'home/.gemini/settings.json';
export const DATA = 'home/data/forecall';
const TIDE = tool('get_tide', 'Gives the next high tide.');

/** A project with a home of its own, and servers whose lists are its `a.json`, `b.json` and `c.json`. */
export function machine() {
  const folder = project({ 'a.json': [ADD], 'b.json': [ECHO], 'c.json': [TIDE] });
  const started = launches();
  const env = { ...folder.env, XDG_DATA_HOME: join(folder.root, 'home/data') };
  const run = (args, options = {}) =>
    folder.run(args, { ...options, env: { ...env, ...options.env } });
  const json = (args, options) => {
    const { status, stdout } = run([...args, '--format=json'], options);
    return { exit: status, ...JSON.parse(stdout) };
  };
  return {
    ...folder,
    env,
    run,
    json,
    launches: () => started.pids().length,
    started,
    entry(list, flags = []) {
      const [command, ...args] = mockCommand(
        ['--pid-file', started.file, ...flags],
        join(folder.root, `${list}.json`),
      );
      return { command, args };
    },
    configure: (file, mcpServers) => folder.write(file, { mcpServers }),
    check: (flags = [], options = {}) => json(['check', '--all', ...flags], options),
  };
}

/** What became of each server, by its label. */
export const fates = ({ servers }) =>
  Object.fromEntries(
    servers.map((it) => [it.label, it.status ?? it.state ?? it.skipped ?? it.error.code]),
  );

/** An entry as a user would wrap it. */
export const guarded = ({ command, args }, ...flags) => ({
  command: process.execPath,
  args: [BIN, 'guard', ...flags, '--', command, ...args],
});
