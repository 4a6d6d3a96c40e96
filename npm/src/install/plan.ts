// Works out the edits of `guard --install` and `--uninstall`. It writes and prints nothing.
import { isDeepStrictEqual } from 'node:util';
import { tableOf } from '../discovery/config/table.js';
import type { DiscoveredEntry } from '../discovery/entries.js';
import type { ConfiguredServer } from '../discovery/servers.js';
import type { CaptureOptions } from '../mcp/capture.js';
import type { Fields } from '../mcp/jsonrpc.js';
import { ConfigFile } from './config-file.js';
import { type Dialect, dialectOf } from './dialect.js';
import { type Candidate, findObstacle, type Obstacle } from './obstacle.js';
import type { Path } from './syntax/tree.js';
import { guardArgumentsOf, relocate, unwrap, wrap } from './wrap.js';

export type Chosen = { server: ConfiguredServer; entry: DiscoveredEntry };

type Outcome =
  | { kind: 'unchanged' }
  | { kind: 'left'; obstacle: Obstacle }
  | { kind: 'edited'; config: ConfigFile; dialect: Dialect; from: Fields; to: Fields };

export type Step = Chosen & Outcome;

export interface PlanOptions {
  action: 'install' | 'uninstall';
  /** Whether the user named the config. Only then is a project's edited. */
  isNamed: boolean;
  /** The command that starts the guard of a label. */
  launcher(label: string): string[];
  capture: CaptureOptions;
}

type Located = Candidate & { config: ConfigFile; path: Path };

export async function plan(chosen: Chosen[], options: PlanOptions): Promise<Step[]> {
  const files = new Set(chosen.map(({ entry }) => entry.file));
  const configs = new Map([...files].map((file) => [file, open(file)]));
  return Promise.all(
    chosen.map(async (one) => {
      const config = configs.get(one.entry.file);
      const found = config?.find(one.entry.keyPath);
      if (!config || !found) return { ...one, ...left({ code: 'layout' }) };
      const dialect = dialectOf(found.fields, config.isToml);
      return { ...one, ...(await planEntry({ ...one, ...found, config, dialect }, options)) };
    }),
  );
}

function open(file: string): ConfigFile | undefined {
  try {
    return new ConfigFile(file);
  } catch {
    // It has changed since it was discovered. A parser's message would quote its secrets.
    return undefined;
  }
}

async function planEntry(located: Located, options: PlanOptions): Promise<Outcome> {
  const { server, entry, config, path, fields, dialect } = located;
  const isGuarded = guardArgumentsOf(fields, dialect) !== undefined;
  const isUninstall = options.action === 'uninstall';
  if (isUninstall && !isGuarded) return { kind: 'unchanged' };
  if (entry.scope === 'project' && !options.isNamed) return left({ code: 'project' });
  const apply = (edit: 'wrap' | 'unwrap' | 'rewrap', to: Fields): Outcome =>
    config[edit](path, fields, to)
      ? { kind: 'edited', config, dialect, from: fields, to }
      : left({ code: 'layout' });

  if (isUninstall) {
    const original = unwrap(fields, dialect, config.undoOf(path));
    return original ? apply('unwrap', original) : left({ code: 'own_flags' });
  }
  const launcher = options.launcher(server.label);
  if (isGuarded) {
    const moved = relocate(fields, dialect, launcher);
    return isDeepStrictEqual(moved, fields) ? { kind: 'unchanged' } : apply('rewrap', moved);
  }
  const obstacle = await findObstacle(located, options.capture);
  return obstacle
    ? left(obstacle)
    : apply('wrap', wrap(withSplitCommand(located), dialect, launcher));
}

/** If `command` holds a whole command line, the guard needs its words. */
function withSplitCommand({ entry, fields }: Located): Fields {
  const { command, args } = tableOf(entry.fields);
  const isSplit = typeof fields.command === 'string' && fields.command !== command;
  return isSplit ? { ...fields, command, args } : fields;
}

const left = (obstacle: Obstacle): Outcome => ({ kind: 'left', obstacle });
