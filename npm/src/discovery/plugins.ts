// The configs that Claude Code's plugins bring. See https://code.claude.com/docs/en/plugins-reference.
import { join, resolve } from 'node:path';
import { tableOf } from './config/table.js';
import type { ConfigFiles } from './switches/switches.js';

export interface Plugin {
  /** `name@marketplace` */
  id: string;
  /** The project that it was installed for, if not for the user. */
  project?: string;
  /** The files that may have its servers. */
  configs: string[];
  /** What its `${...}` references stand for. */
  values: Record<string, string>;
}

/** `folder` has the plugins, and `settings` the options that the user gave them. */
export function installedPlugins(folder: string, settings: string, files: ConfigFiles): Plugin[] {
  const installed = tableOf(files.read(join(folder, 'installed_plugins.json')).plugins);
  // The first format had one installation for each plugin, and the second has a list.
  return Object.entries(installed).flatMap(([id, installations]) =>
    [installations].flat().flatMap((installation) => {
      const { installPath, projectPath } = tableOf(installation);
      if (typeof installPath !== 'string') return [];
      const root = resolve(folder, installPath);
      const manifest = join(root, '.claude-plugin/plugin.json');
      const { mcpServers, userConfig } = files.readOrEmpty(manifest);
      const named = [mcpServers].flat().filter((path) => /\.json$/.test(stringOf(path) ?? ''));
      const { options } = tableOf(tableOf(files.read(settings).pluginConfigs)[id]);
      return {
        id,
        project: stringOf(projectPath),
        configs: [
          join(root, '.mcp.json'),
          manifest,
          ...named.map((path) => resolve(root, String(path))),
        ],
        values: {
          CLAUDE_PLUGIN_ROOT: root,
          CLAUDE_PLUGIN_DATA: join(folder, 'data', id.replace(/[^\w-]/g, '-')),
          ...optionValues(userConfig, options),
        },
      };
    }),
  );
}

function optionValues(declared: unknown, given: unknown): Record<string, string> {
  const pairs = Object.entries(tableOf(declared)).flatMap(([key, option]) => {
    const value = tableOf(given)[key] ?? tableOf(option).default;
    return value === undefined ? [] : [[`user_config.${key}`, String(value)]];
  });
  return Object.fromEntries(pairs);
}

const stringOf = (value: unknown) => (typeof value === 'string' ? value : undefined);
