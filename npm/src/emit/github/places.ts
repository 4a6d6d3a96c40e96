import { findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import type { Annotation } from './annotation.js';

/** Where a tool's pointer is; without a tool, the server's. What is gone is at the nearest part left. */
export type Locate = (tool: string | null, pointer: string) => Pick<Annotation, 'file' | 'line'>;

export const NOWHERE: Locate = () => ({});

/** Finds places in the text of a list, a dump or a baseline, which the core has already accepted. */
export function locatorFor(file: string, text: string): Locate {
  const root = parseTree(text);
  const pin = at(root, 'pins', 0);
  const server = pin ?? at(root, 'result') ?? root;
  const entries = (at(server, 'tools') ?? server)?.children ?? [];
  const definitions = pin ? entries.map((entry) => at(entry, 'definition')) : entries;
  const tools = new Map(definitions.map((tool) => [at(tool, 'name')?.value, tool]));
  const lineEnds = Array.from(text.matchAll(/\n/g), ({ index }) => index);

  return (tool, pointer) => {
    const start = tool === null ? server : tools.get(tool);
    return { file, line: start ? countBelow(lineEnds, follow(start, pointer).offset) + 1 : 1 };
  };
}

function at(node: Node | undefined, ...path: (string | number)[]): Node | undefined {
  return node && findNodeAtLocation(node, path);
}

function follow(start: Node, pointer: string): Node {
  let node = start;
  for (const segment of pointer.split('/').slice(1)) {
    const key = segment.replaceAll('~1', '/').replaceAll('~0', '~');
    const child = at(node, node.type === 'array' ? Number(key) : key);
    if (!child) break;
    node = child;
  }
  return node;
}

function countBelow(ascending: number[], limit: number): number {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((ascending[middle] ?? limit) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
