// Where each client keeps its servers.
import { readdirSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import type { Syntax } from '../connect/config/variables.js';

/** The machine to look at. */
export interface Host {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  home: string;
  cwd: string;
  /** The root of the file system, if what an administrator configured counts too. */
  root?: string;
}

export interface Client {
  name: string;
  syntax: Syntax;
  /** The configs that the user, or an administrator, wrote. */
  own: string[];
  /** The configs that come with a project, from its folder. */
  inProject: string[];
}

export function clientsOn(host: Host): Client[] {
  const { platform, home, root } = host;
  const on = (mac: string, windows: string, other: string) =>
    platform === 'darwin' ? mac : platform === 'win32' ? windows : other;
  /** A relative value would lead into the working directory, so it does not count. */
  const variable = (name: string) => [host.env[name]].find((path) => path && isAbsolute(path));
  const system = (...path: string[]) => (root === undefined ? [] : [join(root, ...path)]);

  const xdg = variable('XDG_CONFIG_HOME') ?? join(home, '.config');
  const roaming = variable('APPDATA') ?? join(home, 'AppData/Roaming');
  const local = variable('LOCALAPPDATA') ?? join(home, 'AppData/Local');
  const support = on(join(home, 'Library/Application Support'), roaming, xdg);
  const managed = (mac: string, windows: string, other: string) =>
    on(`Library/Application Support/${mac}`, windows, `etc/${other}`);

  const packaged = join(local, 'Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming');
  const profiles = ['Code', 'Code - Insiders']
    .map((edition) => join(support, edition, 'User'))
    .flatMap((user) => [user, ...foldersIn(join(user, 'profiles'))]);
  const gemini = managed('GeminiCli', 'ProgramData/gemini-cli', 'gemini-cli');
  const movedGemini = variable('GEMINI_CLI_SYSTEM_SETTINGS_PATH');

  return [
    {
      name: 'Claude Desktop',
      syntax: 'none',
      own: [support, ...(platform === 'win32' ? [packaged] : [])].map((folder) =>
        join(folder, 'Claude/claude_desktop_config.json'),
      ),
      inProject: [],
    },
    {
      name: 'Claude Code',
      syntax: 'braces',
      own: [
        join(variable('CLAUDE_CONFIG_DIR') ?? home, '.claude.json'),
        ...system(
          managed('ClaudeCode', 'Program Files/ClaudeCode', 'claude-code'),
          'managed-mcp.json',
        ),
      ],
      inProject: ['.mcp.json'],
    },
    {
      name: 'Cursor',
      syntax: 'braces',
      own: [join(home, '.cursor/mcp.json')],
      inProject: ['.cursor/mcp.json'],
    },
    {
      name: 'VS Code',
      syntax: 'braces',
      own: [
        ...profiles.flatMap((profile) => [
          join(profile, 'mcp.json'),
          join(profile, 'settings.json'),
        ]),
        join(variable('COPILOT_HOME') ?? join(home, '.copilot'), 'mcp-config.json'),
      ],
      inProject: ['.vscode/mcp.json', '.vscode/settings.json'],
    },
    {
      name: 'Windsurf',
      syntax: 'files',
      own: [
        join(on(xdg, roaming, xdg), 'devin/mcp_config.json'),
        join(home, '.codeium/windsurf/mcp_config.json'),
      ],
      inProject: ['.devin/mcp_config.json', '.devin/mcp_config.local.json'],
    },
    {
      name: 'Gemini CLI',
      syntax: 'shell',
      own: [
        join(home, '.gemini/settings.json'),
        ...foldersIn(join(home, '.gemini/extensions')).map((folder) =>
          join(folder, 'gemini-extension.json'),
        ),
        ...(movedGemini ? [movedGemini] : system(gemini, 'settings.json')),
        ...system(gemini, 'system-defaults.json'),
      ],
      inProject: ['.gemini/settings.json'],
    },
    {
      name: 'Codex',
      syntax: 'none',
      own: [join(variable('CODEX_HOME') ?? join(home, '.codex'), 'config.toml')],
      inProject: ['.codex/config.toml'],
    },
    {
      name: 'Zed',
      syntax: 'none',
      own: [
        join(
          on(join(home, '.config/zed'), join(roaming, 'Zed'), join(xdg, 'zed')),
          'settings.json',
        ),
      ],
      inProject: ['.zed/settings.json'],
    },
  ];
}

function foldersIn(folder: string): string[] {
  try {
    return readdirSync(folder)
      .sort()
      .map((name) => join(folder, name));
  } catch {
    return [];
  }
}
