// Reports the guard's decisions: every one to the log, and those that need attention to stderr.

import type { Failed } from '../baseline/errors.js';
import type { DecisionLog } from '../decision-log.js';
import type { AppliedSettings, BlockReason, Lang } from '../generated/core.js';
import { describeFailure, describeWarning } from '../locales/errors.js';
import { STRINGS, type Strings } from '../locales/index.js';
import type { CaptureWarning } from '../mcp/errors.js';
import type { InvalidReason } from '../mcp/jsonrpc.js';
import type { Scrub } from '../mcp/secrets/scrub.js';
import { escapeText } from '../text/escape.js';
import type { FilteredList } from './filtered-list.js';
import type { Decision } from './policy-client.js';

/** The longest name that the specification allows. */
const MAX_NAME_LENGTH = 128;
const MAX_NAMES_SHOWN = 10;

export type CallBlockReason = BlockReason | 'unlisted' | 'unchecked';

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

  list({ decision, withheld: all }: FilteredList, command: string): void {
    const { digest, instructions, isFirstContact, pendingError, tools, appliedSettings } = decision;
    const withheld = all.map((entry) => ({ ...entry, tool: this.safeName(entry.tool) }));
    const isClean = withheld.length === 0 && !instructions;
    const details = { digest, isFirstContact, toolCount: tools.length, withheld, instructions };
    this.writeLog('list', isClean, { ...details, appliedSettings });
    this.settings(appliedSettings);

    if (isFirstContact) this.print('first', this.strings.pinned(tools.length - withheld.length));
    if (isClean) return void this.lastPrinted.delete('list');
    const { strings } = this;
    const subjects = withheld
      .slice(0, MAX_NAMES_SHOWN)
      .map((entry) => strings.subject(entry, entry.tool));
    if (withheld.length > MAX_NAMES_SHOWN)
      subjects.push(strings.more(withheld.length - MAX_NAMES_SHOWN));
    if (instructions) subjects.unshift(strings.subject(instructions));
    const next = pendingError ? strings.pendingNotKept(pendingError) : strings.toApprove(command);
    this.print('list', `${strings.withheld(subjects, this.options.warnOnly)} ${next}`);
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
