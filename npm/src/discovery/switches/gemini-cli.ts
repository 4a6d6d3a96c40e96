// See https://github.com/google-gemini/gemini-cli/blob/main/docs/tools/mcp-server.md.
import { basename, dirname, join } from 'node:path';
import { realPath } from '../../files/paths.js';
import { matchesWildcard } from '../../text/wildcard.js';
import { listOf, type Table, tableOf } from '../config/table.js';
import { type ConfigFiles, projectOf, type Switches } from './switches.js';

export interface GeminiCliPaths {
  cwd: string;
  home: string;
  /** The user's `.gemini`. */
  folder: string;
  /** The user's and the system's. */
  settings: string[];
}

export function geminiCliSwitches(paths: GeminiCliPaths): Switches {
  return (entry, files) => {
    const own = (name: string) => files.read(join(paths.folder, name));
    const project = projectOf(entry);
    const settings = [...paths.settings, ...(project ? [entry.path] : [])].map((path) =>
      files.read(path),
    );
    const isExtension = basename(entry.path) === 'gemini-extension.json';
    const extension = isExtension ? String(files.read(entry.path).name) : undefined;
    if (extension !== undefined && isExtensionOff(extension, paths, files)) return 'disabled';

    const ids = [entry.name, ...(isExtension ? [`ext:${extension}:${entry.name}`] : [])].map(idOf);
    const enablement = own('mcp-server-enablement.json');
    if (ids.some((id) => tableOf(enablement[id]).enabled === false)) return 'disabled';
    if (project && isDistrusted(project, own('trustedFolders.json'))) return 'rejected';
    return settings.some((table) => rulesOut(table, ids)) ? 'blocked' : undefined;
  };
}

const idOf = (name: unknown) => String(name).trim().toLowerCase();

/** An empty allow list sets no limit. The keys outside `mcp` are those of older releases. */
function rulesOut({ mcp, allowMCPServers, excludeMCPServers }: Table, ids: string[]): boolean {
  const { allowed = allowMCPServers, excluded = excludeMCPServers } = tableOf(mcp);
  const isIn = (list: unknown) => listOf(list).some((name) => ids.includes(idOf(name)));
  return isIn(excluded) || (listOf(allowed).length > 0 && !isIn(allowed));
}

/**
 * A rule is a folder, after `!` if it turns the extension off, and the last that matches decides.
 * Where none is about the working directory, the home directory's does: the server starts there.
 */
function isExtensionOff(name: string, paths: GeminiCliPaths, files: ConfigFiles): boolean {
  const enablement = files.read(join(paths.folder, 'extensions/extension-enablement.json'));
  const rules = listOf(tableOf(enablement[name]).overrides).map(String);
  const ruleFor = (folder: string) =>
    rules.findLast((rule) => matchesWildcard(rule.replace(/^!/, ''), betweenSlashes(folder)));
  return (ruleFor(paths.cwd) ?? ruleFor(paths.home))?.startsWith('!') ?? false;
}

/** The longest of the rules about the folder, or about one above it, decides. */
function isDistrusted(folder: string, levels: Table): boolean {
  const location = betweenSlashes(realPath(folder));
  const [nearest] = Object.entries(levels)
    .filter(([path, level]) =>
      location.startsWith(
        betweenSlashes(realPath(level === 'TRUST_PARENT' ? dirname(path) : path)),
      ),
    )
    .sort(([a], [b]) => b.length - a.length);
  return nearest?.[1] === 'DO_NOT_TRUST';
}

function betweenSlashes(folder: string): string {
  return `/${folder}/`.replace(/[/\\]+/g, '/');
}
