import { join } from 'node:path';
import { listOf } from '../config/table.js';
import type { Switches } from './switches.js';

/** `folder` is Copilot CLI's own. Its settings were once in `config.json`. */
export function copilotCliSwitches(folder: string): Switches {
  return (entry, files) => {
    const names = ['settings.json', 'config.json'].flatMap((name) =>
      listOf(files.read(join(folder, name)).disabledMcpServers),
    );
    return names.includes(entry.name) ? 'disabled' : undefined;
  };
}
