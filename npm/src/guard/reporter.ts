// Says what the guard decided: all of it in the log, and on stderr what a person should know.

import type { Failed } from '../baseline/errors.js';
import type { DecisionLog } from '../decision-log.js';
import type { AppliedSettings, Lang, ObjectionReason } from '../generated/core.js';
import { describeFailure } from '../locales/errors.js';
import { STRINGS, type Strings } from '../locales/index.js';
import type { Scrub } from '../mcp/secrets/scrub.js';
import { escapeText } from '../text/escape.js';
import type { Ruling } from './judge.js';
import type { Fault } from './message.js';
import type { Survey } from './survey.js';

/** The longest name that the specification allows. */
const NAME_LENGTH = 128;
const NAMES_SHOWN = 10;

export type CallRefusal = ObjectionReason | 'unlisted' | 'unchecked';

export class Reporter {
  private readonly words: Strings['guard'];
  /** The last remark on each topic, which is not repeated. */
  private readonly said = new Map<string, string>();

  constructor(
    private readonly view: { label: string; lang: Lang; warnOnly: boolean },
    private readonly scrub: Scrub,
    private readonly log?: DecisionLog,
  ) {
    this.words = STRINGS[view.lang].guard;
  }

  list({ ruling, withheld: all }: Survey, command: string): void {
    const { digest, instructions, isFirstContact, pendingError, tools, appliedSettings } = ruling;
    const withheld = all.map((entry) => ({ ...entry, tool: this.nameOf(entry.tool) }));
    const isClean = withheld.length === 0 && !instructions;
    const details = { digest, isFirstContact, toolCount: tools.length, withheld, instructions };
    this.record('list', isClean, { ...details, appliedSettings });
    this.settings(appliedSettings);

    if (isFirstContact) this.say('first', this.words.pinned(tools.length - withheld.length));
    if (isClean) return void this.said.delete('list');
    const { words } = this;
    const subjects = withheld
      .slice(0, NAMES_SHOWN)
      .map((entry) => words.subject(entry, entry.tool));
    if (withheld.length > NAMES_SHOWN) subjects.push(words.more(withheld.length - NAMES_SHOWN));
    if (instructions) subjects.unshift(words.subject(instructions));
    const next = pendingError ? words.pendingNotKept(pendingError) : words.toApprove(command);
    this.say('list', `${words.withheld(subjects, this.view.warnOnly)} ${next}`);
  }

  instructions({ instructions: objection, appliedSettings }: Ruling, command: string): void {
    this.record('instructions', !objection, { ...objection, appliedSettings });
    this.settings(appliedSettings);
    if (!objection) return;
    const { words } = this;
    const what = words.withheld([words.subject(objection)], this.view.warnOnly);
    this.say('instructions', `${what} ${words.toApprove(command)}`);
  }

  call(name: unknown, reason?: CallRefusal): void {
    if (!reason && !this.log) return;
    const tool = typeof name === 'string' ? this.nameOf(name) : '';
    this.record('call', !reason, { tool, reason });
    if (reason) this.say('call', this.words.call(tool, reason, this.view.warnOnly));
  }

  line(from: 'client' | 'server', reason: Fault): void {
    this.record('line', false, { from, reason });
    this.say(`${from} ${reason}`, this.words.line(from, reason, this.view.warnOnly));
  }

  unchecked(failure: Failed): void {
    const { code, message, file } = describeFailure(failure, this.view.lang);
    this.record('error', false, { reason: code });
    this.say('list', this.scrub(file ? `${file}: ${message}` : message));
  }

  private settings(applied?: AppliedSettings): void {
    if (applied) this.say('settings', applied.message);
  }

  private record(event: string, isPassed: boolean, details: object): void {
    const { label, warnOnly } = this.view;
    const otherwise = warnOnly ? 'warned' : 'blocked';
    this.log?.write({ label, event, decision: isPassed ? 'passed' : otherwise, ...details });
  }

  /** On one line, since a client's log is no terminal, and a command must survive copying. */
  private say(topic: string, text: string): void {
    if (this.said.get(topic) === text) return;
    this.said.set(topic, text);
    process.stderr.write(`forecall guard: ${escapeText(text)}\n`);
  }

  private nameOf(name: string): string {
    return this.scrub(name).slice(0, NAME_LENGTH);
  }
}
