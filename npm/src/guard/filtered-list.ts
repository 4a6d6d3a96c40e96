import type { Block } from '../generated/core.js';
import { isObject, objectText } from '../mcp/json-text.js';
import type { Fields } from '../mcp/jsonrpc.js';
import { TOOLS } from '../mcp/paging.js';
import { hasValidParamHeaders } from '../mcp/transport/param-headers.js';
import type { ToolList } from './list-fetcher.js';
import { replaceMember } from './messages.js';
import type { Decision } from './policy-client.js';

export interface WithheldTool extends Block {
  tool: string;
}

/** A whole list with the core's decision on it: which tools the client may see and call. */
export class FilteredList {
  readonly withheld: WithheldTool[] = [];
  private readonly definitions = new Map<unknown, Fields>();
  private readonly withheldNames: Set<unknown>;

  constructor(
    readonly list: ToolList,
    readonly decision: Decision,
  ) {
    for (const [index, { value }] of list.pages.flatMap((page) => page.items).entries()) {
      const definition = isObject(value) ? value : {};
      const name = typeof definition.name === 'string' ? definition.name : '';
      const blockReason = decision.tools[index];
      if (blockReason) this.withheld.push({ tool: name, ...blockReason });
      if (name) this.definitions.set(name, definition);
    }
    this.withheldNames = new Set(this.withheld.map(({ tool }) => tool));
  }

  isApproved(name: unknown): boolean {
    return this.definitions.has(name) && !this.withheldNames.has(name);
  }

  definitionOf(name: unknown): Fields | undefined {
    return this.definitions.get(name);
  }

  /** The result for a cursor, as JSON text, or `undefined` if no page has that cursor. */
  page(cursor: unknown, options: { isUnfiltered: boolean; isHttp: boolean }): string | undefined {
    const isModern = this.list.version !== undefined;
    // The guard is the HTTP client here. Its own client speaks stdio, and would list such a tool.
    const canCall = (tool: unknown) => !(isModern && options.isHttp) || hasValidParamHeaders(tool);
    let index = 0;
    for (const { members, items, ...page } of this.list.pages) {
      const first = index;
      index += items.length;
      if (page.cursor !== cursor) continue;
      if (options.isUnfiltered) return objectText(members);
      const allowed = items.filter(
        ({ value }, at) => this.decision.tools[first + at] === null && canCall(value),
      );
      if (this.withheld.length === 0 && allowed.length === items.length) return objectText(members);
      const array = `[${allowed.map(({ text }) => text).join(',')}]`;
      return replaceMember(members, [TOOLS.key, array], { isModern });
    }
    return undefined;
  }
}
