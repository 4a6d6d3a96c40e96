// Passes lines between a client and a server, and keeps track of who awaits what.

import { STRINGS } from '../locales/index.js';
import { Failure } from '../mcp/errors.js';
import { isObject } from '../mcp/json-text.js';
import { Asker } from './asker.js';
import { Checkpoint, type Course, type Setup } from './checkpoint.js';
import {
  ErrorCode,
  errorText,
  type Id,
  idOf,
  listChangedText,
  type Message,
  metaOf,
  NO_ID,
  type Notification,
  type Reply,
  type Request,
  type Unreadable,
} from './message.js';
import type { Upstream } from './upstream/upstream.js';

const GREETINGS = ['initialize', 'server/discover'];
const LISTEN = 'subscriptions/listen';

export class Relay {
  private readonly asker: Asker;
  private readonly checkpoint: Checkpoint;
  /** The client's requests that wait in the guard, and those that the server has. */
  private readonly held = new Map<Id, Request>();
  private readonly sent = new Map<Id, Request>();
  /** Acknowledged subscriptions in which the client asked to hear of changes to the list. */
  private readonly subscriptions = new Set<Id>();
  private hasShakenHands = false;

  constructor(
    private readonly toServer: Upstream['send'],
    private readonly toClient: (text: string) => void,
    private readonly setup: Setup,
  ) {
    this.asker = new Asker(toServer);
    this.checkpoint = new Checkpoint(this.asker, setup);
  }

  /** Whether every request has been answered, but for those that stay open. */
  get isIdle(): boolean {
    return this.held.size === 0 && [...this.sent.values()].every(({ method }) => method === LISTEN);
  }

  fromClient(message: Message | Unreadable): void {
    if (message.kind === 'unreadable') this.refuseLine(message);
    else if (message.kind === 'request') this.request(message);
    else if (message.kind === 'notification') this.clientNotification(message);
    else this.toServer(message);
  }

  async fromServer(message: Message | Unreadable): Promise<void> {
    if (message.kind === 'unreadable') return this.dropLine(message);
    if (message.kind === 'reply') return this.reply(message);
    if (message.method === 'notifications/tools/list_changed') {
      this.checkpoint.inventory.noteChange();
    } else if (message.method === 'notifications/subscriptions/acknowledged') {
      const id = idOf(metaOf(message.params, 'subscriptionId')) ?? NO_ID;
      const wanted = this.sent.get(id)?.params.notifications;
      if (isObject(wanted) && wanted.toolsListChanged) this.subscriptions.add(id);
    } else if (message.method === 'notifications/cancelled') {
      this.subscriptions.delete(idOf(message.params.requestId) ?? NO_ID);
    }
    this.toClient(message.text);
  }

  /** Tells the client if a change to the baseline, such as an approval, has changed its list. */
  async review(): Promise<void> {
    if (!(await this.checkpoint.inventory.review()) || this.setup.warnOnly) return;
    if (this.hasShakenHands) this.toClient(listChangedText());
    for (const id of this.subscriptions) this.toClient(listChangedText(id));
  }

  private request(request: Request): void {
    const { id, method, text, params } = request;
    if (this.held.has(id) || this.sent.has(id)) {
      // A reply could be taken for either request's, and so a greeting could pass as a pong.
      this.refuseLine({ fault: 'unexpected_id', text, asks: [id] });
      return;
    }
    let course: Course | Promise<Course> = {};
    if (method === 'tools/list') course = this.checkpoint.list(request);
    if (method === 'tools/call') course = this.checkpoint.call(request);
    if (course instanceof Promise) {
      this.held.set(id, request);
      void course.then((decided) => {
        // Otherwise it was cancelled meanwhile.
        if (this.held.get(id) === request && this.held.delete(id)) this.follow(request, decided);
      });
    } else {
      this.follow(request, course);
    }
    if (!GREETINGS.includes(method) && method !== 'ping') this.checkpoint.noteEra(params);
  }

  private follow(request: Request, course: Course): void {
    if (course.answer !== undefined) {
      this.toClient(course.answer);
      return;
    }
    this.sent.set(request.id, request);
    this.toServer(request, course.tool);
  }

  private clientNotification(notification: Notification): void {
    const { method, params, text } = notification;
    if (method === 'tools/call') {
      this.refuseLine({ fault: 'malformed', text, asks: [] });
      return;
    }
    if (method === 'notifications/cancelled') {
      const id = idOf(params.requestId) ?? NO_ID;
      if (this.held.delete(id)) return;
      this.forget(id);
    }
    this.toServer(notification);
    if (method === 'notifications/initialized') this.checkpoint.noteEra({});
  }

  private async reply(reply: Reply): Promise<void> {
    if (this.asker.settle(reply.id, reply)) return;
    const request = this.forget(reply.id);
    if (request && GREETINGS.includes(request.method)) {
      this.hasShakenHands ||= request.method === 'initialize' && reply.result !== undefined;
      this.toClient(await this.checkpoint.greeting(request, reply));
    } else if (request || reply.id === NO_ID) {
      this.toClient(reply.text);
    } else {
      // Clients match ids loosely, so this could pass for the answer to a list.
      this.dropLine({ fault: 'unexpected_id', text: reply.text, answers: [] });
    }
  }

  private refuseLine({ fault, text, asks }: Pick<Unreadable, 'fault' | 'text' | 'asks'>): void {
    const { reporter, warnOnly, lang } = this.setup;
    reporter.line('client', fault);
    if (warnOnly) {
      this.toServer({ kind: 'unreadable', text });
      return;
    }
    const { badRequest } = STRINGS[lang].guard;
    if (fault === 'not_json') this.toClient(errorText(NO_ID, ErrorCode.parse, badRequest));
    for (const id of asks) this.toClient(errorText(id, ErrorCode.invalidRequest, badRequest));
  }

  private dropLine({ fault, text, answers }: Pick<Unreadable, 'fault' | 'text' | 'answers'>): void {
    const { reporter, warnOnly, lang } = this.setup;
    reporter.line('server', fault);
    const failure = new Failure({ code: 'invalid_reply', detail: fault });
    for (const id of answers) {
      if (this.asker.settle(id, failure)) return;
      if (!this.forget(id) || warnOnly) continue;
      this.toClient(errorText(id, ErrorCode.internal, STRINGS[lang].guard.badReply));
    }
    if (warnOnly) this.toClient(text);
  }

  private forget(id: Id): Request | undefined {
    const request = this.sent.get(id);
    this.sent.delete(id);
    this.subscriptions.delete(id);
    return request;
  }
}
