import type { Failed } from '../baseline/errors.js';
import { failed } from '../mcp/errors.js';
import type { Fields } from '../mcp/jsonrpc.js';
import { type ListKind, TOOLS } from '../mcp/paging.js';
import { FilteredList } from './filtered-list.js';
import { ErrorReply, type ListFetcher, OTHER_PINNED, type ToolList } from './list-fetcher.js';
import type { PolicyClient } from './policy-client.js';
import type { Reporter } from './reporter.js';

/** `serverError` is the server's own JSON-RPC error, as JSON text. */
export type ListResult = { ok: true; filtered: FilteredList } | (Failed & { serverError?: string });

/** The server's latest lists, and which of their items are approved. Updates run one at a time. */
export class ToolCache {
  private list?: ToolList;
  private filtered?: FilteredList;
  /** The server has announced a change since `list` was requested. */
  private isStale = false;
  /** The latest unfinished refresh, unless the server has announced a change since it was queued. */
  private refreshing?: Promise<ListResult>;
  private queue: Promise<unknown> = Promise.resolve();
  private queued = 0;

  constructor(
    private readonly fetcher: ListFetcher,
    private readonly policy: PolicyClient,
    private readonly reporter: Reporter,
  ) {}

  /** The cached list, unless it is being updated, or the list or the baseline has changed since. */
  get current(): FilteredList | undefined {
    const isFresh = this.queued === 0 && !this.isStale && this.policy.isBaselineUnchanged;
    return isFresh ? this.filtered : undefined;
  }

  invalidate(): void {
    this.fetcher.forgetOthers();
    this.isStale = true;
    this.refreshing = undefined;
  }

  /** Fetches the tools and the `wanted` list again, and checks them. */
  refresh(params: Fields, wanted = TOOLS): Promise<ListResult> {
    const refreshing = this.enqueue(async () => {
      const result = await this.fetchAndCheck(params, wanted);
      if (this.refreshing === refreshing) this.refreshing = undefined;
      return result;
    });
    this.refreshing = refreshing;
    return refreshing;
  }

  /** Like `refresh`, but shares a refresh that is already running. */
  joinRefresh(params: Fields): Promise<ListResult> {
    return this.refreshing ?? this.refresh(params);
  }

  /** Fetches the list after a gap in a legacy session's notifications. True if it has changed. */
  async reread(): Promise<boolean> {
    const before = this.filtered?.decision.digest;
    this.invalidate();
    const result = await this.refresh({});
    return result.ok && result.filtered.decision.digest !== before;
  }

  /** If the baseline has changed, checks the cached lists again. Returns those that the client would now see differently. */
  async recheck(): Promise<ListKind[]> {
    const { list, filtered: before } = this;
    if (!list || this.queued > 0 || this.policy.isBaselineUnchanged) return [];
    await this.enqueue(() => this.check(list));
    const outcome = (kind: ListKind, filtered?: FilteredList) => filtered?.of(kind).outcome;
    return [TOOLS, ...OTHER_PINNED].filter(
      (kind) => outcome(kind, before) !== outcome(kind, this.filtered),
    );
  }

  private enqueue(update: () => Promise<ListResult>): Promise<ListResult> {
    this.queued++;
    const done = this.queue.then(update).finally(() => this.queued--);
    this.queue = done;
    return done;
  }

  private async fetchAndCheck(params: Fields, wanted: ListKind): Promise<ListResult> {
    this.isStale = false;
    this.list = this.filtered = undefined;
    try {
      this.list = await this.fetcher.fetch(params, wanted);
    } catch (thrown) {
      const failure: Failed = { ...failed(thrown), kind: 'server' };
      this.reporter.unchecked(failure);
      return { ...failure, serverError: thrown instanceof ErrorReply ? thrown.text : undefined };
    }
    return this.check(this.list);
  }

  private async check(list: ToolList): Promise<ListResult> {
    this.filtered = undefined;
    const decision = await this.policy.checkList(list);
    if (!decision.ok) {
      this.reporter.unchecked(decision);
      return decision;
    }
    this.filtered = new FilteredList(list, decision);
    this.reporter.list(this.filtered, this.policy.approveCommand(decision.digest));
    return { ok: true, filtered: this.filtered };
  }
}
