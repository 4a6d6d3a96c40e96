// What an entry can be recognised by after it was edited.
import { resolve } from 'node:path';
import { readInvocation } from '../baseline/invocation.js';
import type { Target } from '../mcp/types.js';

/** Everything that can affect what runs, or what it lists. It holds secrets. */
export function definitionOf(target: Target): unknown[] {
  return target.kind === 'url'
    ? [target.url, sorted(target.headers)]
    : [target.command, target.args, sorted(target.env), resolve(target.cwd ?? '.')];
}

/** The same for every version of a package or an image. It holds secrets. */
export function versionlessDefinitionOf(target: Target): unknown[] {
  if (target.kind === 'url') return definitionOf(target);
  const { words } = readInvocation([target.command, ...target.args]);
  return definitionOf({ ...target, command: '', args: words.map(({ text }) => text) });
}

function sorted(table: Record<string, string> = {}): [string, string][] {
  return Object.entries(table).sort(([a], [b]) => (a < b ? -1 : 1));
}
