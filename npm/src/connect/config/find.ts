import { basename, dirname, resolve } from 'node:path';
import { Failure } from '../errors.js';
import { isObject } from '../json-text.js';
import type { ConfigEntry } from './entry.js';
import { readJsonc } from './read.js';

/** Folders in which a client keeps the config of the project around them. */
const CLIENT_FOLDERS = ['.vscode', '.cursor', '.gemini'];

/** The named server of an `mcpServers` or VS Code config. */
export function findEntry(file: string, name: string | undefined): ConfigEntry {
  const servers = serversOf(readJsonc(file));
  if (name === undefined || !Object.hasOwn(servers, name)) {
    throw new Failure({ code: 'unknown_server', file, server: name, known: Object.keys(servers) });
  }
  const folder = dirname(resolve(file));
  const isNested = CLIENT_FOLDERS.includes(basename(folder));
  const workspace = isNested ? dirname(folder) : folder;
  const isProject = isNested || basename(file) === '.mcp.json';
  return { name, fields: servers[name], workspace, startIn: isProject ? workspace : undefined };
}

function serversOf(config: unknown): Record<string, unknown> {
  if (!isObject(config)) return {};
  const inSettings = isObject(config.mcp) ? config.mcp.servers : config['mcp.servers'];
  const groups = [inSettings, config.context_servers, config.servers, config.mcpServers].filter(
    isObject,
  );
  return Object.fromEntries(groups.flatMap((group) => Object.entries(group)));
}
