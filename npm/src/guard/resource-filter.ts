// Resources are never pinned, and a list of them may be endless, so each page is scanned as it passes.
import type { Lang } from '../generated/core.js';
import { isObject, scanItems, unambiguousMembers } from '../mcp/json-text.js';
import { type Reply, type Request, replyText, versionOf } from '../mcp/jsonrpc.js';
import { RESOURCES } from '../mcp/other-lists.js';
import { attempt } from '../wasm/attempt.js';
import type { WithheldItem } from './filtered-list.js';
import { replaceMember } from './messages.js';

export interface FilteredPage {
  /** The reply, without the resources that are withheld. */
  text: string;
  withheld: WithheldItem[];
}

export class ResourceFilter {
  /** The URIs that were withheld when they were last listed. */
  private readonly withheldUris = new Set<unknown>();

  constructor(private readonly lang: Lang) {}

  isWithheld(uri: unknown): boolean {
    return this.withheldUris.has(uri);
  }

  /** `undefined` if the reply cannot be checked. */
  filter({ params }: Request, reply: Reply): FilteredPage | undefined {
    const members = unambiguousMembers(reply.payload, [RESOURCES.key]);
    const values = reply.result?.resources;
    if (!members || !Array.isArray(values)) return undefined;
    const array = members.get(RESOURCES.key) ?? '[]';
    const dump = `{"tools":[],"resources":${array}}`;
    const decision = attempt([dump], { lang: this.lang }, (core) => core.guardResources(dump));
    if (!decision.ok) return undefined;

    const uris = values.map((value) =>
      isObject(value) && typeof value.uri === 'string' ? value.uri : '',
    );
    const withheld = decision.resources.flatMap((block, at) =>
      block ? { name: uris[at] ?? '', ...block } : [],
    );
    for (const uri of uris) this.withheldUris.delete(uri);
    for (const { name } of withheld) this.withheldUris.add(name);
    if (withheld.length === 0) return { text: reply.text, withheld };
    const allowed = scanItems(array).filter((_, at) => decision.resources[at] === null);
    const isModern = versionOf(params) !== undefined;
    const result = replaceMember(members, [RESOURCES.key, `[${allowed.join(',')}]`], { isModern });
    return { text: replyText(reply.id, 'result', result), withheld };
  }
}
