// Where each client keeps its servers.
import { isAbsolute, join } from 'node:path';
import { namesIn } from '../files/paths.js';
import type { Syntax } from './config/variables.js';
import { claudeCodeSwitches } from './switches/claude-code.js';
import { geminiCliSwitches } from './switches/gemini-cli.js';
import type { Switches } from './switches/switches.js';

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
  /** For a client that can turn a server off from outside its entry. */
  switches?: Switches;
}

export function clientsOn(host: Host): Client[] {
  const { platform, home, cwd, root } = host;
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
    .flatMap((user) => [user, ...pathsIn(join(user, 'profiles'))]);
  const gemini = managed('GeminiCli', 'ProgramData/gemini-cli', 'gemini-cli');
  const movedGemini = variable('GEMINI_CLI_SYSTEM_SETTINGS_PATH');
  const geminiFolder = join(home, '.gemini');
  const geminiSettings = join(geminiFolder, 'settings.json');
  const geminiSystem = [
    ...(movedGemini ? [movedGemini] : system(gemini, 'settings.json')),
    ...system(gemini, 'system-defaults.json'),
  ];
  const claude = managed('ClaudeCode', 'Program Files/ClaudeCode', 'claude-code');
  const movedClaude = variable('CLAUDE_CONFIG_DIR');
  const claudeState = join(movedClaude ?? home, '.claude.json');
  const claudeManaged = system(claude, 'managed-mcp.json');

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
      own: [claudeState, ...claudeManaged],
      inProject: ['.mcp.json'],
      switches: claudeCodeSwitches({
        cwd,
        state: claudeState,
        settings: join(movedClaude ?? join(home, '.claude'), 'settings.json'),
        managedSettings: [
          ...system(claude, 'managed-settings.json'),
          ...system(claude, 'managed-settings.d')
            .flatMap(pathsIn)
            .filter((path) => path.endsWith('.json')),
        ],
        managedServers: claudeManaged[0],
      }),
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
        geminiSettings,
        ...pathsIn(join(geminiFolder, 'extensions')).map((folder) =>
          join(folder, 'gemini-extension.json'),
        ),
        ...geminiSystem,
      ],
      inProject: ['.gemini/settings.json'],
      switches: geminiCliSwitches({
        cwd,
        home,
        folder: geminiFolder,
        settings: [geminiSettings, ...geminiSystem],
      }),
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

function pathsIn(folder: string): string[] {
  return namesIn(folder).map((name) => join(folder, name));
}
