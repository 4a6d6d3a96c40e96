// Where each client keeps its servers.
import { isAbsolute, join } from 'node:path';
import { namesIn } from '../files/paths.js';
import type { Syntax } from './config/variables.js';
import { installedPlugins, type Plugin } from './plugins.js';
import { claudeCodeSwitches } from './switches/claude-code.js';
import { copilotCliSwitches } from './switches/copilot-cli.js';
import { geminiCliSwitches } from './switches/gemini-cli.js';
import { opencodeSwitches } from './switches/opencode.js';
import type { ConfigFiles, Switches } from './switches/switches.js';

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
  /** Absent where the entry's dialect decides. */
  syntax?: Syntax;
  /** The configs that the user, or an administrator, wrote. A final `*` is every config in a folder. */
  own: string[];
  /** The configs that come with a project, from its folder. */
  inProject: string[];
  /** For a client that can turn a server off from outside its entry. */
  switches?: Switches;
  plugins?: (files: ConfigFiles) => Plugin[];
  /** For a client that passes its environment on to a command, with or without the secrets in it. */
  environment?: 'whole' | 'no-secrets';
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
  const geminiFolder = join(variable('GEMINI_CLI_HOME') ?? home, '.gemini');
  const geminiSettings = join(geminiFolder, 'settings.json');
  const geminiSystem = [
    ...(movedGemini ? [movedGemini] : system(gemini, 'settings.json')),
    ...system(gemini, 'system-defaults.json'),
  ];
  const claude = managed('ClaudeCode', 'Program Files/ClaudeCode', 'claude-code');
  const movedClaude = variable('CLAUDE_CONFIG_DIR');
  const claudeState = join(movedClaude ?? home, '.claude.json');
  const claudeManaged = system(claude, 'managed-mcp.json');
  const claudeFolder = movedClaude ?? join(home, '.claude');
  const claudeSettings = join(claudeFolder, 'settings.json');
  const claudePlugins = variable('CLAUDE_CODE_PLUGIN_CACHE_DIR') ?? join(claudeFolder, 'plugins');
  const copilot = variable('COPILOT_HOME') ?? join(home, '.copilot');
  const extensionSettings = (id: string, name: string) =>
    ['Code', 'Code - Insiders', 'VSCodium', 'Cursor', 'Windsurf'].map((editor) =>
      join(support, editor, 'User/globalStorage', id, 'settings', name),
    );
  const clineData =
    variable('CLINE_DATA_DIR') ?? join(variable('CLINE_DIR') ?? join(home, '.cline'), 'data');
  const under = (folder: string, paths: string[]) => paths.map((path) => join(folder, path));
  const opencodeNames = ['opencode.json', 'opencode.jsonc'];
  const opencodeManaged = managed('opencode', 'ProgramData/opencode', 'opencode');
  const opencodeOwn = [
    ...under(join(xdg, 'opencode'), ['config.json', ...opencodeNames]),
    ...[variable('OPENCODE_CONFIG') ?? []].flat(),
    ...opencodeNames.flatMap((name) => system(opencodeManaged, name)),
  ];
  const opencodeInProject = [...opencodeNames, ...under('.opencode', opencodeNames)];
  const kiro = under('.kiro', ['settings/mcp.json', 'agents/*']);
  const amazonQ = ['mcp.json', 'default.json', 'agents/*', 'cli-agents/*'];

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
      environment: 'whole',
      plugins: (files) => installedPlugins(claudePlugins, claudeSettings, files),
      switches: claudeCodeSwitches({
        cwd,
        state: claudeState,
        settings: claudeSettings,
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
      own: profiles.flatMap((profile) => under(profile, ['mcp.json', 'settings.json'])),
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
      environment: 'no-secrets',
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
      own: [
        join(variable('CODEX_HOME') ?? join(home, '.codex'), 'config.toml'),
        ...(platform === 'win32' ? [] : system('etc/codex/config.toml')),
      ],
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
    {
      name: 'Copilot CLI',
      own: [join(copilot, 'mcp-config.json')],
      inProject: ['.github/mcp.json'],
      switches: copilotCliSwitches(copilot),
    },
    {
      name: 'opencode',
      own: opencodeOwn,
      inProject: opencodeInProject,
      switches: opencodeSwitches(opencodeOwn, opencodeInProject),
    },
    {
      name: 'Cline',
      own: [
        variable('CLINE_MCP_SETTINGS_PATH') ?? join(clineData, 'settings/cline_mcp_settings.json'),
        ...extensionSettings('saoudrizwan.claude-dev', 'cline_mcp_settings.json'),
      ],
      inProject: [],
    },
    {
      name: 'Roo Code',
      own: extensionSettings('rooveterinaryinc.roo-cline', 'mcp_settings.json'),
      inProject: ['.roo/mcp.json'],
    },
    {
      name: 'Continue',
      own: under(variable('CONTINUE_GLOBAL_DIR') ?? join(home, '.continue'), [
        'config.yaml',
        'mcpServers/*',
      ]),
      inProject: ['.continue/mcpServers/*'],
    },
    {
      name: 'Goose',
      own: [
        platform === 'win32'
          ? join(roaming, 'Block/goose/config/config.yaml')
          : join(xdg, 'goose/config.yaml'),
      ],
      inProject: [],
    },
    { name: 'Kiro', own: under(home, kiro), inProject: kiro },
    {
      name: 'Amazon Q',
      own: under(join(home, '.aws/amazonq'), amazonQ),
      inProject: under('.amazonq', amazonQ),
    },
    { name: 'LM Studio', own: [join(home, '.lmstudio/mcp.json')], inProject: [] },
    { name: 'Junie', own: [join(home, '.junie/mcp/mcp.json')], inProject: ['.junie/mcp/mcp.json'] },
  ];
}

export function pathsIn(folder: string): string[] {
  return namesIn(folder).map((name) => join(folder, name));
}
