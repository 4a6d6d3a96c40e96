// Reports the guard's decisions: every one to the log, and those that need attention to stderr.

import type { Failed } from '../baseline/errors.js';
import type { DecisionLog } from '../decision-log.js';
import type { AppliedSettings, BlockReason, ItemKind, Lang } from '../generated/core.js';
import { describeFailure, describeWarning } from '../locales/errors.js';
import { STRINGS, type Strings } from '../locales/index.js';
import type { CaptureWarning } from '../mcp/errors.js';
import type { InvalidReason } from '../mcp/jsonrpc.js';
import { PROMPTS, TEMPLATES } from '../mcp/other-lists.js';
import type { Scrub } from '../mcp/secrets/scrub.js';
import { escapeText } from '../text/escape.js';
import type { FilteredList, WithheldItem } from './filtered-list.js';
import type { Decision } from './policy-client.js';

/** The longest name that the specification allows. */
const MAX_NAME_LENGTH = 128;
const MAX_NAMES_SHOWN = 10;

export type CallBlockReason = BlockReason | 'unlisted' | 'unchecked';

type WithheldOther = WithheldItem & { kind: ItemKind };

export class Reporter {
  private readonly strings: Strings['guard'];
  /** The last message on each topic, so that it is not printed twice in a row. */
  private readonly lastPrinted = new Map<string, string>();

  constructor(
    private readonly options: { label: string; lang: Lang; warnOnly: boolean },
    private readonly scrub: Scrub,
    private readonly log?: DecisionLog,
  ) {
    this.strings = STRINGS[options.lang].guard;
  }

  list(filtered: FilteredList, command: string): void {
    const { decision } = filtered;
    const { digest, instructions, isFirstContact, pendingError, tools, appliedSettings } = decision;
    const withheld = filtered.withheld.map(({ name, ...block }) => ({
      tool: this.safeName(name),
      ...block,
    }));
    const items = [
      ...this.named('prompt', filtered.of(PROMPTS).withheld),
      ...this.named('resourceTemplate', filtered.of(TEMPLATES).withheld),
    ];
    const substituted = filtered.substituted.map((name) => this.safeName(name));
    const isClean = withheld.length + items.length === 0 && !instructions;
    const details = { digest, isFirstContact, toolCount: tools.length, withheld, instructions };
    this.writeLog('list', isClean, {
      ...details,
      ...(items.length > 0 && { items }),
      ...(substituted.length > 0 && { substituted }),
      appliedSettings,
    });
    this.settings(appliedSettings);
    if (decision.unreadLanguage) this.print('language', decision.unreadLanguage);
    if (decision.notCovered) this.print('coverage', decision.notCovered);

    if (isFirstContact) this.print('first', this.strings.pinned(tools.length - withheld.length));
    if (isClean && substituted.length === 0) return void this.lastPrinted.delete('list');
    const { strings } = this;
    const subjects = this.shown([
      ...withheld.map((entry) => strings.subject(entry, entry.tool)),
      ...items.map((item) => this.subject(item)),
    ]);
    if (instructions) subjects.unshift(strings.subject(instructions));
    const next = pendingError ? strings.pendingNotKept(pendingError) : strings.toApprove(command);
    const { warnOnly } = this.options;
    const names = this.shown(substituted.map((name) => `"${name}"`));
    const sentences = [
      !isClean && strings.withheld(subjects, warnOnly),
      names.length > 0 && strings.substituted(names, warnOnly),
      decision.isPending && next,
    ];
    this.print('list', sentences.filter(Boolean).join(' '));
  }

  resources(withheld: WithheldItem[]): void {
    const items = this.named('resource', withheld);
    this.writeLog('resources', items.length === 0, { items });
    if (items.length === 0) return;
    const subjects = this.shown(items.map((item) => this.subject(item)));
    this.print('resources', this.strings.withheld(subjects, this.options.warnOnly));
  }

  /** A request for a prompt or a resource that was refused. */
  request(kind: ItemKind, written: unknown, reason: CallBlockReason): void {
    const name = typeof written === 'string' ? this.safeName(written) : '';
    this.writeLog('request', false, { item: { kind, name }, reason });
    this.print('call', this.strings.request(`${kind} "${name}"`, reason, this.options.warnOnly));
  }

  instructions({ instructions: blockReason, appliedSettings }: Decision, command: string): void {
    this.writeLog('instructions', !blockReason, { ...blockReason, appliedSettings });
    this.settings(appliedSettings);
    if (!blockReason) return;
    const { strings } = this;
    const what = strings.withheld([strings.subject(blockReason)], this.options.warnOnly);
    this.print('instructions', `${what} ${strings.toApprove(command)}`);
  }

  call(name: unknown, reason?: CallBlockReason): void {
    if (!reason && !this.log) return;
    const tool = typeof name === 'string' ? this.safeName(name) : '';
    this.writeLog('call', !reason, { tool, reason });
    if (reason) this.print('call', this.strings.call(tool, reason, this.options.warnOnly));
  }

  invalidMessage(from: 'client' | 'server', reason: InvalidReason): void {
    this.writeLog('line', false, { from, reason });
    this.print(`${from} ${reason}`, this.strings.line(from, reason, this.options.warnOnly));
  }

  unchecked(failure: Failed): void {
    const { code, message, file } = describeFailure(failure, this.options.lang);
    this.writeLog('error', false, { reason: code });
    this.print('list', this.scrub(file ? `${file}: ${message}` : message));
  }

  warning(warning: CaptureWarning): void {
    this.print(warning.code, describeWarning(warning, this.options.lang));
  }

  private named(kind: ItemKind, items: WithheldItem[]): WithheldOther[] {
    return items.map((item) => ({ kind, ...item, name: this.safeName(item.name) }));
  }

  private subject(item: WithheldOther): string {
    return `${item.kind} ${this.strings.subject(item, item.name)}`;
  }

  private shown(subjects: string[]): string[] {
    const rest = subjects.length - MAX_NAMES_SHOWN;
    return rest > 0 ? [...subjects.slice(0, MAX_NAMES_SHOWN), this.strings.more(rest)] : subjects;
  }

  private settings(applied?: AppliedSettings): void {
    if (applied) this.print('settings', applied.message);
  }

  private writeLog(event: string, isPassed: boolean, details: object): void {
    const { label, warnOnly } = this.options;
    const otherwise = warnOnly ? 'warned' : 'blocked';
    this.log?.write({ label, event, decision: isPassed ? 'passed' : otherwise, ...details });
  }

  /** Never wraps the line: it goes to a client's log, and may hold a command to be copied. */
  private print(topic: string, text: string): void {
    if (this.lastPrinted.get(topic) === text) return;
    this.lastPrinted.set(topic, text);
    process.stderr.write(`forecall guard: ${escapeText(text)}\n`);
  }

  private safeName(name: string): string {
    return this.scrub(name).slice(0, MAX_NAME_LENGTH);
  }
}
