// Has the core judge a list against the stored baseline, and stores what it decides.
import { statSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { buildDump } from '../connect/dump.js';
import { failed } from '../connect/errors.js';
import { mendSurrogates } from '../connect/json-text.js';
import { definitionScrubber, type Scrub } from '../connect/secrets/scrub.js';
import type { Target } from '../connect/types.js';
import { type GuardDecision, LIMITS, type Objection, type PinOptions } from '../generated/core.js';
import { findBaseline, type Identity } from '../pin/baselines.js';
import { approveCommand } from '../pin/command.js';
import type { Context } from '../pin/context.js';
import { type Failed, type Result, reasonOf, storeFailure } from '../pin/errors.js';
import { attempt } from '../wasm/attempt.js';
import { type Core, core, type Outcome } from '../wasm/core.js';
import type { ToolList } from './lister.js';

export interface Ruling extends Pick<GuardDecision, 'tools' | 'instructions' | 'digest'> {
  /** This was the first contact, and what passed is now pinned. */
  isFirstContact: boolean;
  /** Why what is withheld could not be kept for `approve`, such as `EROFS`. */
  pendingError?: string;
}

export class Judge {
  private readonly serverId: string;
  private readonly scrub: Scrub;
  /** Once there has been a baseline, its loss is no new first contact. */
  private hadBaseline = false;
  private hasKeptPending = false;
  private judgedStamp?: string;
  private last?: { inputs: unknown[]; decision: Result<GuardDecision> };

  constructor(
    private readonly context: Context,
    private readonly target: Target,
    private readonly identity: Identity,
  ) {
    this.serverId = core().serverId(identity.label);
    // The entry's `env` arrives as our own. It is hidden as `check` hides it, or the two would
    // disagree on a definition that repeats a secret.
    const env = process.env as Record<string, string>;
    const configured =
      target.kind === 'stdio' ? { ...target, env: { ...env, ...target.env } } : target;
    this.scrub = definitionScrubber(configured, {});
  }

  /** Whether the baseline's file is still as it was for the last ruling. One `stat`. */
  get isCurrent(): boolean {
    return this.stamp() === this.judgedStamp;
  }

  approveCommand(digest?: string): string {
    const { serverId, identity } = this;
    return approveCommand(this.context, { target: identity.label, serverId, digest });
  }

  /** Reads and verifies the baseline, if there is one. */
  async open(): Promise<Result<{ options: PinOptions; basis?: string }>> {
    const { store, settings, lang } = this.context;
    const found = await findBaseline(store, this.identity, lang);
    if (!found.ok) return found;
    const { baseline, basis } = found;
    this.hadBaseline ||= baseline !== undefined;
    const options = {
      label: this.identity.label,
      baseline: baseline?.text,
      guardbeeId: baseline?.format === 'guardbee' ? this.identity.guardbeeId : undefined,
      autoBaseline: !this.hadBaseline,
      now: new Date().toISOString(),
      settings: settings.text,
      lang,
    };
    return { ok: true, options, basis };
  }

  async greeting(
    list: Pick<ToolList, 'version' | 'greeting'>,
  ): Promise<Result<{ instructions: Objection | null }>> {
    const opened = await this.open();
    if (!opened.ok) return opened;
    return this.decide({ ...list, pages: [] }, (core, dump) =>
      core.guardGreeting(dump, opened.options),
    );
  }

  async list(list: ToolList, isFirstContact = false): Promise<Result<Ruling>> {
    this.judgedStamp = this.stamp();
    const opened = await this.open();
    if (!opened.ok) return opened;
    const decision = this.decideOnce(list, opened.options);
    if (!decision.ok) return decision;

    const { tools, instructions, digest } = decision;
    const ruling = { ok: true, tools, instructions, digest, isFirstContact } as const;
    const [baseline, pending] = [decision.baseline ?? undefined, decision.pending ?? undefined];
    // A pending list that is not ours may be what the server showed to another client.
    if ((baseline ?? pending) === undefined && !this.hasKeptPending) return ruling;
    const { store } = this.context;
    try {
      const isStored = await store.commit(this.serverId, opened.basis, { baseline, pending });
      if (!isStored) return this.list(list, isFirstContact);
    } catch (thrown) {
      const reason = reasonOf(thrown);
      if (baseline === undefined) return { ...ruling, pendingError: reason };
      return storeFailure({ code: 'cannot_store', directory: store.directory, reason });
    }
    this.hasKeptPending = pending !== undefined;
    if (baseline === undefined) return ruling;
    // Only what the file says counts, now as on every later list.
    this.hadBaseline = true;
    return this.list(list, true);
  }

  /** Clients list often, and a long list takes a while to judge, so the last decision is kept. */
  private decideOnce(list: ToolList, options: PinOptions): Result<GuardDecision> {
    const tools = list.pages.map((page) => page.tools);
    const inputs = [list.version, list.greeting, tools, options.baseline, options.autoBaseline];
    if (!this.last || !isDeepStrictEqual(inputs, this.last.inputs)) {
      this.last = {
        inputs,
        decision: this.decide(list, (core, dump) => core.guard(dump, options)),
      };
    }
    return this.last.decision;
  }

  private decide<Value>(
    { version, greeting, pages }: ToolList,
    job: (core: Core, dump: string) => Outcome<Value>,
  ): Result<Value> {
    const era = version === undefined ? 'legacy' : 'modern';
    const tools = pages.flatMap((page) => page.tools);
    const listing = { era, protocolVersion: version ?? '', greeting, tools } as const;
    try {
      const { text } = buildDump(this.target, listing, this.scrub, LIMITS.maxBytes);
      const outcome = attempt([text], this.context, (core) => job(core, mendSurrogates(text)));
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
      return reasonOf(thrown);
    }
  }
}

function unjudgeable(detail: string): Failed {
  return { ok: false, kind: 'server', error: { code: 'invalid_reply', detail } };
}
