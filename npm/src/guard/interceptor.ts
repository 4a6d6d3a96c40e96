// The three things that the guard inspects: the handshake, `tools/list` and `tools/call`.
import type { Lang } from '../generated/core.js';
import { STRINGS, type Strings } from '../locales/index.js';
import { isObject, unambiguousMembers } from '../mcp/json-text.js';
import {
  ErrorCode,
  errorText,
  type Fields,
  type Id,
  type Reply,
  type Request,
  replyText,
  versionOf,
} from '../mcp/jsonrpc.js';
import type { FilteredList } from './filtered-list.js';
import { ListFetcher } from './list-fetcher.js';
import { blockedCallText, clientIdentityOf, replaceMember } from './messages.js';
import type { PolicyClient } from './policy-client.js';
import type { Reporter } from './reporter.js';
import type { RpcClient } from './rpc-client.js';
import { type ListResult, ToolCache } from './tool-cache.js';

export interface GuardOptions {
  policy: PolicyClient;
  reporter: Reporter;
  lang: Lang;
  /** For reading one whole list, in seconds. */
  timeout: number;
  warnOnly: boolean;
  /** Whether the server is at a URL. */
  isHttp: boolean;
}

/** What to do with a client's request. `tool` is the definition of the tool that it calls. */
export type Action = { kind: 'reply'; text: string } | { kind: 'forward'; tool?: Fields };

const replyWith = (text: string): Action => ({ kind: 'reply', text });

export class Interceptor {
  readonly cache: ToolCache;
  private readonly fetcher: ListFetcher;
  private readonly strings: Strings['guard'];
  /** The list that the client is paging through. Its cursors may not be valid in a later list. */
  private paged?: FilteredList;
  /**
   * Whether to fetch the list without waiting for the client to ask. A first pin and a pending
   * approval both need the list, and a client may never ask. Unset until a handshake is seen.
   */
  private needsPrefetch?: boolean;

  constructor(
    rpc: RpcClient,
    private readonly options: GuardOptions,
  ) {
    this.fetcher = new ListFetcher(rpc, options.timeout, (warning) =>
      options.reporter.warning(warning),
    );
    this.cache = new ToolCache(this.fetcher, options.policy, options.reporter);
    this.strings = STRINGS[options.lang].guard;
  }

  /** Returns what the client gets for the server's reply to `initialize` or `server/discover`. */
  async handshake(request: Request, reply: Reply): Promise<string> {
    const { strings, fetcher } = this;
    const { policy, reporter, warnOnly } = this.options;
    if (reply.error) return reply.text;
    const version = request.method === 'initialize' ? undefined : versionOf(request.params);
    const isModern = version !== undefined;
    const members = unambiguousMembers(reply.payload, ['instructions']);
    if (!members || !reply.result) {
      reporter.invalidMessage('server', members ? 'malformed' : 'ambiguous');
      return warnOnly ? reply.text : errorText(reply.id, ErrorCode.internal, strings.badReply);
    }
    fetcher.recordHandshake(isModern ? 'modern' : 'legacy', reply);
    if (request.method === 'initialize') fetcher.recordInitialize(request.params);
    this.needsPrefetch = false;
    if (!members.has('instructions')) return reply.text;

    const decision = await policy.checkHandshake({
      version,
      capabilities: fetcher.capabilitiesOf(request.params),
      handshake: reply.text,
    });
    const { capabilities } = reply.result;
    const isAllowed = decision.ok && !decision.instructions;
    this.needsPrefetch = !isAllowed || !(isObject(capabilities) && capabilities.tools);
    const command = policy.approveCommand();
    if (decision.ok) reporter.instructions(decision, command);
    else reporter.unchecked(decision);
    if (isAllowed || warnOnly) return reply.text;
    const notice = decision.ok ? strings.noInstructions(command) : strings.unchecked(decision);
    const result = replaceMember(members, ['instructions', JSON.stringify(notice)], { isModern });
    return replyText(reply.id, 'result', result);
  }

  /** Call this only once the version is negotiated: an earlier request of ours could decide it. */
  prefetch(params: Fields): void {
    // A modern client may have had its handshake with another launch of the guard.
    if (this.needsPrefetch ?? versionOf(params)) {
      void this.cache.joinRefresh(clientIdentityOf(params));
    }
    this.needsPrefetch = false;
  }

  async list({ id, params }: Request): Promise<Action> {
    const { warnOnly, isHttp } = this.options;
    const cursor = params.cursor ?? undefined;
    const pageOf = (list?: FilteredList) => list?.page(cursor, { isUnfiltered: warnOnly, isHttp });
    let page = cursor === undefined ? undefined : pageOf(this.paged);
    if (page === undefined) {
      const result = await this.cache.refresh(params);
      const error = result.ok ? result.filtered.list.error : result.serverError;
      if (error !== undefined && !warnOnly) return replyWith(replyText(id, 'error', error));
      if (!result.ok) return this.reject(id, ErrorCode.internal, this.strings.unchecked(result));
      this.paged = result.filtered;
      page = pageOf(this.paged);
    }
    if (page === undefined) return this.reject(id, ErrorCode.invalidParams, this.strings.badCursor);
    return replyWith(replyText(id, 'result', page));
  }

  /** An approved call is forwarded at once. Any other waits for a fresh list, which may approve it. */
  call(request: Request): Action | Promise<Action> {
    const { id, params, payload } = request;
    const { reporter, warnOnly } = this.options;
    if (!unambiguousMembers(payload, ['name'])) {
      reporter.invalidMessage('client', 'ambiguous');
      return this.reject(id, ErrorCode.invalidRequest, this.strings.badRequest);
    }
    const filtered = this.cache.current;
    const decide = (result: ListResult) => this.decideCall(request, result);
    const action =
      filtered && (warnOnly || filtered.isApproved(params.name))
        ? decide({ ok: true, filtered })
        : this.cache.joinRefresh(clientIdentityOf(params)).then(decide);
    if (!warnOnly) return action;
    return { kind: 'forward', tool: (filtered ?? this.paged)?.definitionOf(params.name) };
  }

  private decideCall(request: Request, result: ListResult): Action {
    const { policy, reporter } = this.options;
    const { name } = request.params;
    if (!result.ok) {
      reporter.call(name, 'unchecked');
      return replyWith(blockedCallText(request, this.strings.unchecked(result)));
    }
    const { filtered } = result;
    if (filtered.isApproved(name)) {
      reporter.call(name);
      return { kind: 'forward', tool: filtered.definitionOf(name) };
    }
    const reason = filtered.withheld.find(({ tool }) => tool === name)?.reason ?? 'unlisted';
    reporter.call(name, reason);
    const { digest, pendingError, instructions } = filtered.decision;
    const isPending = filtered.withheld.length > 0 || instructions !== null;
    const command = isPending && !pendingError ? policy.approveCommand(digest) : undefined;
    return replyWith(blockedCallText(request, this.strings.refused(reason, command)));
  }

  private reject(id: Id, code: number, message: string): Action {
    return this.options.warnOnly ? { kind: 'forward' } : replyWith(errorText(id, code, message));
  }
}
