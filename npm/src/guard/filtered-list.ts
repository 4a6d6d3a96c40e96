import type { Block } from '../generated/core.js';
import { isObject, objectText } from '../mcp/json-text.js';
import type { Fields } from '../mcp/jsonrpc.js';
import { PROMPTS, TEMPLATES } from '../mcp/other-lists.js';
import { type ListKind, type Page, TOOLS } from '../mcp/paging.js';
import { hasValidParamHeaders } from '../mcp/transport/param-headers.js';
import type { ToolList } from './list-fetcher.js';
import { replaceMember } from './messages.js';
import type { Decision } from './policy-client.js';

export interface WithheldItem extends Block {
  name: string;
}

/** A whole list with the core's decision on it: which items the client may see and use. */
export class FilteredList {
  readonly withheld: WithheldItem[] = [];
  /** The names of the tools that are listed as they were approved, since only their constraints changed. */
  readonly substituted: string[] = [];
  /** For each item: why it is withheld, or `null`. */
  private readonly blocks: (Block | null)[];
  private readonly substitutes: (string | null)[];
  private readonly pages: Page[];
  private readonly definitions = new Map<unknown, Fields>();
  private readonly withheldNames: Set<unknown>;

  constructor(
    readonly list: ToolList,
    readonly decision: Decision,
    private readonly kind = TOOLS,
  ) {
    const other = list.others.get(kind);
    this.pages = kind === TOOLS ? list.pages : other?.ok ? other.pages : [];
    const { tools, prompts, resourceTemplates } = decision;
    this.blocks = kind === TOOLS ? tools : kind === PROMPTS ? prompts : resourceTemplates;
    this.substitutes = kind === TOOLS ? decision.substitutes : [];
    for (const [index, { value }] of this.pages.flatMap((page) => page.items).entries()) {
      const definition = isObject(value) ? value : {};
      const written = kind === TEMPLATES ? definition.uriTemplate : definition.name;
      const name = typeof written === 'string' ? written : '';
      const block = this.blocks[index];
      if (block) this.withheld.push({ name, ...block });
      if (this.substitutes[index]) this.substituted.push(name);
      if (name) this.definitions.set(name, definition);
    }
    this.withheldNames = new Set(this.withheld.map(({ name }) => name));
  }

  /** Why each item of any list is withheld, and the instructions if they are. */
  get allBlocks(): Block[] {
    const { tools, prompts, resourceTemplates, instructions } = this.decision;
    return [...tools, ...prompts, ...resourceTemplates, instructions].filter(
      (block) => block !== null,
    );
  }

  /** Differs between two decisions on one list if the client would be shown something else. */
  get outcome(): string {
    return JSON.stringify([this.blocks.map((block) => !block), this.substitutes, this.hasNotice]);
  }

  private get hasNotice(): boolean {
    return this.kind === TOOLS && this.allBlocks.length > 0;
  }

  /** Another list of the same decision. */
  of(kind: ListKind): FilteredList {
    return kind === this.kind ? this : new FilteredList(this.list, this.decision, kind);
  }

  isApproved(name: unknown): boolean {
    return this.definitions.has(name) && !this.withheldNames.has(name);
  }

  definitionOf(name: unknown): Fields | undefined {
    return this.definitions.get(name);
  }

  /**
   * The result for a cursor, as JSON text, or `undefined` if no page has that cursor. While anything
   * is withheld, the first page of tools ends with `notice`.
   */
  page(
    cursor: unknown,
    options: { isUnfiltered: boolean; isHttp: boolean; notice: string },
  ): string | undefined {
    const isModern = this.list.version !== undefined;
    // The guard is the HTTP client here. Its own client speaks stdio, and would list such a tool.
    const canCall = (tool: unknown) =>
      !(isModern && options.isHttp && this.kind === TOOLS) || hasValidParamHeaders(tool);
    let index = 0;
    for (const { members, items, ...page } of this.pages) {
      const first = index;
      index += items.length;
      if (page.cursor !== cursor) continue;
      if (options.isUnfiltered) return objectText(members);
      const allowed = items.flatMap(({ value, text }, at) =>
        this.blocks[first + at] === null && canCall(value)
          ? (this.substitutes[first + at] ?? text)
          : [],
      );
      const { hasNotice } = this;
      const isUntouched = this.withheld.length + this.substituted.length === 0 && !hasNotice;
      if (isUntouched && allowed.length === items.length) return objectText(members);
      if (hasNotice && cursor === undefined) allowed.push(options.notice);
      const array = `[${allowed.join(',')}]`;
      return replaceMember(members, [this.kind.key, array], { isModern });
    }
    return undefined;
  }
}
