// The three things that the guard inspects: a greeting, a list and a call.

import type { Lang } from '../generated/core.js';
import { STRINGS, type Strings } from '../locales/index.js';
import { isObject, membersOf } from '../mcp/json-text.js';
import type { Asker } from './asker.js';
import { Inventory, type Surveyed } from './inventory.js';
import type { Judge } from './judge.js';
import { Lister } from './lister.js';
import {
  ErrorCode,
  errorText,
  type Fields,
  identityOf,
  type Reply,
  type Request,
  refusalText,
  replyText,
  versionOf,
} from './message.js';
import type { Reporter } from './reporter.js';
import { type Survey, withNotice } from './survey.js';

export interface Setup {
  judge: Judge;
  reporter: Reporter;
  lang: Lang;
  /** For reading one whole list, in seconds. */
  timeout: number;
  warnOnly: boolean;
}

/** What becomes of a request: the guard answers it, or it goes on, with its tool if it calls one. */
export type Course = { answer: string } | { answer?: never; tool?: Fields };

export class Checkpoint {
  readonly inventory: Inventory;
  private readonly lister: Lister;
  private readonly words: Strings['guard'];
  /** The list that the client is paging through. Its cursors may mean nothing in a later one. */
  private browsed?: Survey;
  /** The client may never ask for a list, which completes a first pin and what awaits approval. */
  private needsList?: boolean;

  constructor(
    asker: Asker,
    private readonly setup: Setup,
  ) {
    this.lister = new Lister(asker, setup.timeout);
    this.inventory = new Inventory(this.lister, setup.judge, setup.reporter);
    this.words = STRINGS[setup.lang].guard;
  }

  /** The line that the client gets for the server's reply to `initialize` or `server/discover`. */
  async greeting(request: Request, reply: Reply): Promise<string> {
    const { judge, reporter, warnOnly } = this.setup;
    if (reply.error) return reply.text;
    const version = request.method === 'initialize' ? undefined : versionOf(request.params);
    const members = membersOf(reply.members.get('result') ?? '', ['instructions']);
    if (!members || !reply.result) {
      reporter.line('server', members ? 'malformed' : 'ambiguous');
      return warnOnly ? reply.text : errorText(reply.id, ErrorCode.internal, this.words.badReply);
    }
    this.lister.noteGreeting(version === undefined ? 'legacy' : 'modern', reply);
    if (request.method === 'initialize') this.lister.noteHandshake(request.params);
    this.needsList = false;
    if (!members.has('instructions')) return reply.text;

    const ruling = await judge.greeting({
      version,
      capabilities: this.lister.capabilitiesOf(request.params),
      greeting: reply.text,
    });
    const { capabilities } = reply.result;
    const isPassed = ruling.ok && !ruling.instructions;
    this.needsList = !isPassed || !(isObject(capabilities) && capabilities.tools);
    const command = judge.approveCommand();
    if (ruling.ok) reporter.instructions(ruling, command);
    else reporter.unchecked(ruling);
    if (isPassed || warnOnly) return reply.text;
    const notice = ruling.ok ? this.words.noInstructions(command) : this.words.unchecked(ruling);
    return replyText(reply.id, 'result', withNotice(members, notice, version !== undefined));
  }

  /** The client has settled on an era, so requests of our own can no longer choose one for it. */
  noteEra(params: Fields): void {
    // A modern client may have had its greeting from another launch of the guard.
    if (this.needsList ?? versionOf(params)) void this.inventory.join(identityOf(params));
    this.needsList = false;
  }

  async list({ id, params }: Request): Promise<Course> {
    const { warnOnly } = this.setup;
    const cursor = params.cursor ?? undefined;
    const pageOf = (survey?: Survey) => survey?.page(cursor, { isWhole: warnOnly });
    let page = cursor === undefined ? undefined : pageOf(this.browsed);
    if (page === undefined) {
      const surveyed = await this.inventory.refresh(params);
      const error = surveyed.ok ? surveyed.survey.list.error : surveyed.refusal;
      if (error !== undefined && !warnOnly) return { answer: replyText(id, 'error', error) };
      if (!surveyed.ok) return this.refuse(id, ErrorCode.internal, this.words.unchecked(surveyed));
      this.browsed = surveyed.survey;
      page = pageOf(this.browsed);
    }
    if (page === undefined) return this.refuse(id, ErrorCode.invalidParams, this.words.badCursor);
    return { answer: replyText(id, 'result', page) };
  }

  /** An approved call goes on at once. Any other waits for a new list, which may yet approve it. */
  call(request: Request): Course | Promise<Course> {
    const { params, members } = request;
    const { reporter, warnOnly } = this.setup;
    if (!membersOf(members.get('params') ?? '', ['name'])) {
      reporter.line('client', 'ambiguous');
      return this.refuse(request.id, ErrorCode.invalidRequest, this.words.badRequest);
    }
    const survey = this.inventory.settled;
    const course =
      survey && (warnOnly || survey.isApproved(params.name))
        ? this.decide(request, { ok: true, survey })
        : this.inventory.join(identityOf(params)).then((seen) => this.decide(request, seen));
    return warnOnly ? { tool: (survey ?? this.browsed)?.definitionOf(params.name) } : course;
  }

  private decide(request: Request, surveyed: Surveyed): Course {
    const { judge, reporter } = this.setup;
    const { name } = request.params;
    if (!surveyed.ok) {
      reporter.call(name, 'unchecked');
      return { answer: refusalText(request, this.words.unchecked(surveyed)) };
    }
    const { survey } = surveyed;
    if (survey.isApproved(name)) {
      reporter.call(name);
      return { tool: survey.definitionOf(name) };
    }
    const reason = survey.withheld.find(({ tool }) => tool === name)?.reason ?? 'unlisted';
    reporter.call(name, reason);
    const { digest, pendingError, instructions } = survey.ruling;
    const isPending = survey.withheld.length > 0 || instructions !== null;
    const command = isPending && !pendingError ? judge.approveCommand(digest) : undefined;
    return { answer: refusalText(request, this.words.refused(reason, command)) };
  }

  private refuse(id: Request['id'], code: number, message: string): Course {
    return this.setup.warnOnly ? {} : { answer: errorText(id, code, message) };
  }
}
