// What the guard inspects: the handshake, the lists, and the requests that use a listed item.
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
import { PROMPTS } from '../mcp/other-lists.js';
import { type ListKind, TOOLS } from '../mcp/paging.js';
import type { FilteredList } from './filtered-list.js';
import { ListFetcher, OTHER_PINNED } from './list-fetcher.js';
import { blockedCallText, callResultText, clientIdentityOf, replaceMember } from './messages.js';
import { countReasons, NOTICE_NAME, noticeText } from './notice.js';
import type { PolicyClient } from './policy-client.js';
import type { CallBlockReason, Reporter } from './reporter.js';
import { ResourceFilter } from './resource-filter.js';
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
  /** The lists that the client is paging through. Their cursors may not be valid in a later list. */
  private readonly paged = new Map<ListKind, FilteredList>();
  private readonly resources: ResourceFilter;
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
    this.resources = new ResourceFilter(options.lang);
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

  /** What to do with any request of the client's. */
  inspect(request: Request): Action | Promise<Action> {
    const kind = [TOOLS, ...OTHER_PINNED].find(({ method }) => method === request.method);
    if (kind) return this.list(request, kind);
    if (request.method === 'tools/call') return this.call(request);
    if (request.method === 'prompts/get') return this.getPrompt(request);
    if (request.method === 'resources/read') return this.readResource(request);
    return { kind: 'forward' };
  }

  /** Returns what the client gets for the server's reply to `resources/list`. */
  resourcePage(request: Request, reply: Reply): string {
    const { reporter, warnOnly } = this.options;
    if (reply.error) return reply.text;
    const page = this.resources.filter(request, reply);
    if (page) reporter.resources(page.withheld);
    else reporter.invalidMessage('server', 'malformed');
    if (warnOnly) return reply.text;
    return page?.text ?? errorText(reply.id, ErrorCode.internal, this.strings.badResources);
  }

  private async list({ id, params }: Request, kind: ListKind): Promise<Action> {
    const { warnOnly, isHttp } = this.options;
    const cursor = params.cursor ?? undefined;
    const options = { isUnfiltered: warnOnly, isHttp, notice: noticeText(this.strings) };
    const pageOf = (list?: FilteredList) => list?.page(cursor, options);
    let page = cursor === undefined ? undefined : pageOf(this.paged.get(kind));
    if (page === undefined) {
      const result = await this.cache.refresh(params, kind);
      const other = result.ok ? result.filtered.list.others.get(kind) : undefined;
      const toolsError = result.ok ? result.filtered.list.error : result.serverError;
      const error = kind === TOOLS ? toolsError : other?.serverError;
      if (error !== undefined && !warnOnly) return replyWith(replyText(id, 'error', error));
      if (!result.ok) return this.reject(id, ErrorCode.internal, this.strings.unchecked(result));
      if (other && !other.ok) {
        const text = this.strings.unchecked({ ...other, kind: 'server' });
        return this.reject(id, ErrorCode.internal, text);
      }
      this.paged.set(kind, result.filtered.of(kind));
      page = pageOf(this.paged.get(kind));
    }
    if (page === undefined) return this.reject(id, ErrorCode.invalidParams, this.strings.badCursor);
    return replyWith(replyText(id, 'result', page));
  }

  /** An approved call is forwarded at once. Any other waits for a fresh list, which may approve it. */
  private call(request: Request): Action | Promise<Action> {
    const { id, params, payload } = request;
    const { warnOnly } = this.options;
    if (!unambiguousMembers(payload, ['name'])) return this.rejectAmbiguous(id);
    const filtered = this.cache.current;
    const decide = (result: ListResult) => this.decideCall(request, result);
    const action =
      filtered && (warnOnly || filtered.isApproved(params.name))
        ? decide({ ok: true, filtered })
        : this.cache.joinRefresh(clientIdentityOf(params)).then(decide);
    if (!warnOnly) return action;
    return {
      kind: 'forward',
      tool: (filtered ?? this.paged.get(TOOLS))?.definitionOf(params.name),
    };
  }

  private decideCall(request: Request, result: ListResult): Action {
    const { reporter } = this.options;
    const { name } = request.params;
    if (!result.ok) {
      reporter.call(name, 'unchecked');
      return replyWith(blockedCallText(request, this.strings.unchecked(result)));
    }
    const { filtered } = result;
    if (name === NOTICE_NAME && !this.options.warnOnly) {
      const text = this.strings.notice(
        countReasons(filtered.allBlocks),
        this.approveCommand(filtered),
      );
      return replyWith(callResultText(request, text, { isError: false }));
    }
    if (filtered.isApproved(name)) {
      reporter.call(name);
      return { kind: 'forward', tool: filtered.definitionOf(name) };
    }
    const reason = filtered.withheld.find((item) => item.name === name)?.reason ?? 'unlisted';
    reporter.call(name, reason);
    const text = this.strings.refused(reason, this.approveCommand(filtered));
    return replyWith(blockedCallText(request, text));
  }

  /** As for a call: an approved prompt is forwarded at once, and any other waits for a fresh list. */
  private getPrompt({ id, params, payload }: Request): Action | Promise<Action> {
    const { name } = params;
    if (!unambiguousMembers(payload, ['name'])) return this.rejectAmbiguous(id);
    if (this.cache.current?.of(PROMPTS).isApproved(name)) return { kind: 'forward' };
    return this.cache.refresh(clientIdentityOf(params), PROMPTS).then((result) => {
      const isRead = result.ok && result.filtered.list.others.get(PROMPTS)?.ok;
      if (!isRead) return this.refuse(id, 'prompt', name, 'unchecked');
      const prompts = result.filtered.of(PROMPTS);
      if (prompts.isApproved(name)) return { kind: 'forward' };
      const reason = prompts.withheld.find((item) => item.name === name)?.reason ?? 'unlisted';
      return this.refuse(id, 'prompt', name, reason, this.approveCommand(prompts));
    });
  }

  private readResource({ id, params: { uri }, payload }: Request): Action {
    if (!unambiguousMembers(payload, ['uri'])) return this.rejectAmbiguous(id);
    if (!this.resources.isWithheld(uri)) return { kind: 'forward' };
    return this.refuse(id, 'resource', uri, 'flagged');
  }

  private refuse(
    id: Id,
    kind: 'prompt' | 'resource',
    name: unknown,
    reason: CallBlockReason,
    command?: string,
  ): Action {
    this.options.reporter.request(kind, name, reason);
    return this.reject(
      id,
      ErrorCode.invalidParams,
      this.strings.refusedItem(kind, reason, command),
    );
  }

  /** The command that approves what is withheld, if that has been kept. */
  private approveCommand({ decision }: FilteredList): string | undefined {
    const { digest, pendingError, isPending } = decision;
    return isPending && !pendingError ? this.options.policy.approveCommand(digest) : undefined;
  }

  private rejectAmbiguous(id: Id): Action {
    this.options.reporter.invalidMessage('client', 'ambiguous');
    return this.reject(id, ErrorCode.invalidRequest, this.strings.badRequest);
  }

  private reject(id: Id, code: number, message: string): Action {
    return this.options.warnOnly ? { kind: 'forward' } : replyWith(errorText(id, code, message));
  }
}
