import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { EXAMPLE_TEXT, forecall, ROOT } from './forecall.js';

/**
 * A folder with these files and the example as `tools.json`, until the end of the test.
 * The user's home is its `home/`.
 */
export function project(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'forecall-')));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const write = (path, content) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    const isRaw = typeof content === 'string' || Buffer.isBuffer(content);
    writeFileSync(join(root, path), isRaw ? content : JSON.stringify(content, null, 2));
  };
  for (const entry of Object.entries({ 'tools.json': EXAMPLE_TEXT, ...files })) write(...entry);

  const home = join(root, 'home');
  const env = {
    HOME: home,
    USERPROFILE: home,
    APPDATA: join(home, '.config'),
    LOCALAPPDATA: join(home, '.local'),
    CLAUDE_CONFIG_DIR: undefined,
    CLAUDE_CODE_PLUGIN_CACHE_DIR: undefined,
    CLINE_DATA_DIR: undefined,
    CLINE_DIR: undefined,
    CLINE_MCP_SETTINGS_PATH: undefined,
    CODEX_HOME: undefined,
    CONTINUE_GLOBAL_DIR: undefined,
    GEMINI_CLI_HOME: undefined,
    OPENCODE_CONFIG: undefined,
    COPILOT_HOME: undefined,
    GEMINI_CLI_SYSTEM_SETTINGS_PATH: undefined,
    XDG_CONFIG_HOME: undefined,
    XDG_DATA_HOME: undefined,
    GITHUB_WORKSPACE: undefined,
  };
  const run = (args, { cwd = '.', ...options } = {}) =>
    forecall(args, { ...options, cwd: join(root, cwd), env: { ...env, ...options.env } });
  return { root, env, write, run, read: (path) => readFileSync(join(root, path), 'utf8') };
}

/** The code blocks of one language in a page of the manual. */
export function examplesIn(page, language) {
  const text = readFileSync(join(ROOT, 'docs', page), 'utf8');
  const blocks = text.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms'));
  return [...blocks].map(([, code]) => code);
}
