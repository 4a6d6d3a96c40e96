// Has the core judge a list against the stored baseline, and stores what it decides.
import { statSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { type BaselineLookup, findBaseline, type Identity } from '../baseline/baselines.js';
import { approveCommand } from '../baseline/command.js';
import type { Context } from '../baseline/context.js';
import { decideAndStore } from '../baseline/decide.js';
import { type Failed, type Result, systemErrorCode } from '../baseline/errors.js';
import { type GuardDecision, LIMITS, type PinOptions } from '../generated/core.js';
import { buildDump } from '../mcp/dump.js';
import { failed } from '../mcp/errors.js';
import { mendSurrogates } from '../mcp/json-text.js';
import type { Target } from '../mcp/types.js';
import { attempt } from '../wasm/attempt.js';
import { type Core, core, type Outcome } from '../wasm/core.js';
import type { ToolList } from './lister.js';

export interface Ruling
  extends Pick<GuardDecision, 'tools' | 'instructions' | 'digest' | 'appliedSettings'> {
  /** This was the first contact, and what passed is now pinned. */
  isFirstContact: boolean;
  /** Why what is withheld could not be kept for `approve`, such as `EROFS`. */
  pendingError?: string;
}

type Job = (core: Core, dump: string, options: PinOptions) => Outcome<GuardDecision>;

export class Judge {
  private readonly serverId: string;
  private readonly target: Target;
  /** Once there has been a baseline, its loss is no new first contact. */
  private hadBaseline = false;
  /** The digest of the list that this guard last kept as pending. */
  private keptDigest?: string;
  private judgedStamp?: string;
  private last?: { inputs: unknown[]; decision: Result<GuardDecision> };

  constructor(
    private readonly context: Context,
    target: Target,
    private readonly identity: Identity,
  ) {
    this.serverId = core().serverId(identity.label);
    // The entry's `env` arrives as our own. It is hidden as `check` hides it, or the two would
    // disagree on a definition that repeats a secret.
    const env = process.env as Record<string, string>;
    this.target = target.kind === 'stdio' ? { ...target, env: { ...env, ...target.env } } : target;
  }

  /** Whether the baseline's file is still as it was for the last ruling. One `stat`. */
  get isCurrent(): boolean {
    return this.stamp() === this.judgedStamp;
  }

  approveCommand(digest?: string): string {
    const { serverId, identity } = this;
    return approveCommand(this.context, {
      target: identity.shownLabel ?? identity.label,
      serverId,
      digest,
    });
  }

  /** Reads and verifies the baseline, if there is one. */
  async open(): Promise<Result<BaselineLookup>> {
    const found = await findBaseline(this.context.store, this.identity, this.context.lang);
    this.hadBaseline ||= found.ok && found.baseline !== undefined;
    return found;
  }

  greeting(greeting: Omit<ToolList, 'pages'>): Promise<Result<Ruling>> {
    const job: Job = (core, dump, options) => core.guardGreeting(dump, options);
    return this.rule((options) => this.decide({ ...greeting, pages: [] }, options, job));
  }

  async list(list: ToolList): Promise<Result<Ruling>> {
    this.judgedStamp = this.stamp();
    const ruling = await this.rule((options) => this.decideOnce(list, options));
    if (!ruling.ok || !ruling.isFirstContact) return ruling;
    // Only what the file says counts, now as on every later list.
    const again = await this.list(list);
    return again.ok ? { ...again, isFirstContact: true } : again;
  }

  private async rule(
    decide: (options: PinOptions) => Result<GuardDecision>,
  ): Promise<Result<Ruling>> {
    const stored = await decideAndStore<GuardDecision>(this.context, this.identity, {
      decide: (options) => {
        const autoBaseline = options.baseline !== undefined || !this.hadBaseline;
        return decide({ ...options, autoBaseline, keptDigest: this.keptDigest });
      },
    });
    if (!stored.ok) return stored;
    const { decision, found, pendingError } = stored;
    const { tools, instructions, digest, appliedSettings } = decision;
    const isFirstContact = decision.baseline !== undefined;
    this.hadBaseline ||= isFirstContact || found.baseline !== undefined;
    if (decision.pending !== undefined) this.keptDigest = digest;
    return { ok: true, tools, instructions, digest, appliedSettings, isFirstContact, pendingError };
  }

  /** Clients list often, and a long list takes a while to judge, so the last decision is kept. */
  private decideOnce(list: ToolList, options: PinOptions): Result<GuardDecision> {
    const { version, capabilities, greeting, pages } = list;
    const tools = pages.map((page) => page.tools);
    const inputs = [version, capabilities, greeting, tools, options.baseline, options.autoBaseline];
    if (this.last && isDeepStrictEqual(inputs, this.last.inputs)) return this.last.decision;
    const decision = this.decide(list, options, (core, dump, options) => core.guard(dump, options));
    // The next pending list may be another's.
    this.last = decision.ok && decision.clearsPending ? undefined : { inputs, decision };
    return decision;
  }

  private decide(list: ToolList, options: PinOptions, job: Job): Result<GuardDecision> {
    const { version, greeting, pages } = list;
    const capabilities = JSON.stringify(list.capabilities ?? {});
    const era = version === undefined ? 'legacy' : 'modern';
    const tools = pages.flatMap((page) => page.tools);
    const listing = { era, protocolVersion: version ?? '', greeting, tools } as const;
    try {
      const { text } = buildDump(this.target, listing, {
        inherited: {},
        maxBytes: LIMITS.maxBytes,
        pinning: { baseline: options.baseline },
      });
      const outcome = attempt([text], this.context, (core) =>
        job(core, mendSurrogates(text), { ...options, capabilities }),
      );
      return outcome.ok ? outcome : unjudgeable(outcome.error.message);
    } catch (thrown) {
      return { ...failed(thrown), kind: 'server' };
    }
  }

  private stamp(): string {
    try {
      const file = this.context.store.baselineFile(this.serverId);
      const { ino, size, ctimeMs } = statSync(file);
      return `${ino} ${size} ${ctimeMs}`;
    } catch (thrown) {
      return systemErrorCode(thrown);
    }
  }
}

function unjudgeable(detail: string): Failed {
  return { ok: false, kind: 'server', error: { code: 'invalid_reply', detail } };
}
