import type { Objection } from '../generated/core.js';
import { isObject } from '../mcp/json-text.js';
import type { Ruling } from './judge.js';
import type { ToolList } from './lister.js';
import { type Fields, objectText } from './message.js';

/** A list that was shortened is for this client alone, and only until the next approval. */
const NOT_CACHED: [string, string][] = [
  ['ttlMs', '0'],
  ['cacheScope', '"private"'],
];

export interface Withheld extends Objection {
  tool: string;
}

/** A whole list and the ruling on it: what a client may see of it, and what it may call. */
export class Survey {
  readonly withheld: Withheld[] = [];
  private readonly definitions = new Map<unknown, Fields>();
  private readonly withheldNames: Set<unknown>;

  constructor(
    readonly list: ToolList,
    readonly ruling: Ruling,
  ) {
    for (const [index, text] of list.pages.flatMap((page) => page.tools).entries()) {
      const tool: unknown = JSON.parse(text);
      const name = isObject(tool) && typeof tool.name === 'string' ? tool.name : '';
      const objection = ruling.tools[index];
      if (objection) this.withheld.push({ tool: name, ...objection });
      if (name) this.definitions.set(name, tool as Fields);
    }
    this.withheldNames = new Set(this.withheld.map(({ tool }) => tool));
  }

  isApproved(name: unknown): boolean {
    return this.definitions.has(name) && !this.withheldNames.has(name);
  }

  definitionOf(name: unknown): Fields | undefined {
    return this.definitions.get(name);
  }

  /** The result for a cursor, as JSON text. Nothing if no page of this list has that cursor. */
  page(cursor: unknown, { isWhole }: { isWhole: boolean }): string | undefined {
    let index = 0;
    for (const { members, tools, ...page } of this.list.pages) {
      const first = index;
      index += tools.length;
      if (page.cursor !== cursor) continue;
      if (isWhole || this.withheld.length === 0) return objectText(members);
      const passed = tools.filter((_, at) => this.ruling.tools[first + at] === null);
      const hints = this.list.version === undefined ? [] : NOT_CACHED;
      return objectText(new Map([...members, ['tools', `[${passed.join(',')}]`], ...hints]));
    }
    return undefined;
  }
}

/** A greeting's result, with a notice in the place of its instructions. */
export function withNotice(result: Map<string, string>, notice: string, isModern: boolean): string {
  const hints = isModern ? NOT_CACHED : [];
  return objectText(new Map([...result, ['instructions', JSON.stringify(notice)], ...hints]));
}
