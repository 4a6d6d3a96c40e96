// Routes messages between a client and a server, and tracks the requests that await a reply.
import { describeError } from '../locales/errors.js';
import { STRINGS } from '../locales/index.js';
import { Failure } from '../mcp/errors.js';
import { isObject } from '../mcp/json-text.js';
import {
  ErrorCode,
  errorText,
  type Fields,
  type Id,
  type InvalidMessage,
  type InvalidReason,
  idOf,
  type Message,
  metaOf,
  NO_ID,
  type Notification,
  parseMessage,
  type Reply,
  type Request,
  replyText,
} from '../mcp/jsonrpc.js';
import { changeMethodOf, PROMPTS, RESOURCES } from '../mcp/other-lists.js';
import { type ListKind, TOOLS } from '../mcp/paging.js';
import type { Connection, RequestFailure } from '../mcp/transport/connection.js';
import { type Action, type GuardOptions, Interceptor } from './interceptor.js';
import { listChangedText } from './messages.js';
import { RpcClient } from './rpc-client.js';

const HANDSHAKE_METHODS = ['initialize', 'server/discover'];
const LISTEN = 'subscriptions/listen';

export class Relay {
  private readonly rpc: RpcClient;
  private readonly interceptor: Interceptor;
  /** The client's requests that are waiting in the guard for a list. */
  private readonly held = new Map<Id, Request>();
  /** The client's requests that the server has yet to answer. */
  private readonly forwarded = new Map<Id, Request>();
  /** Acknowledged subscriptions of the client, each with the notifications that it asked for. */
  private readonly subscriptions = new Map<Id, Fields>();
  private isInitialized = false;
  /** A subscription was cut, so changes may have gone unannounced until the next one. */
  private hasLostSubscription = false;

  constructor(
    private readonly toServer: Connection['send'],
    private readonly toClient: (text: string) => void,
    private readonly options: GuardOptions,
  ) {
    this.rpc = new RpcClient(toServer);
    this.interceptor = new Interceptor(this.rpc, options);
  }

  /** Whether every request has been answered, except subscriptions, which stay open. */
  get isIdle(): boolean {
    const forwarded = [...this.forwarded.values()];
    return this.held.size === 0 && forwarded.every(({ method }) => method === LISTEN);
  }

  fromClient(message: Message | InvalidMessage): void {
    if (message.kind === 'request') this.clientRequest(message);
    else if (message.kind === 'notification') this.clientNotification(message);
    else if (message.kind === 'reply') this.toServer(message);
    else this.dropFromClient(message.reason, message.text, message.requestIds);
  }

  async fromServer(message: Message | InvalidMessage): Promise<void> {
    if (message.kind === 'invalid') {
      return this.dropFromServer(message.reason, message.text, message.replyIds);
    }
    if (message.kind === 'reply') return this.serverReply(message);
    if ([TOOLS, PROMPTS].some((kind) => message.method === changeMethodOf(kind))) {
      this.interceptor.cache.invalidate();
    } else if (message.method === 'notifications/subscriptions/acknowledged') {
      const id = idOf(metaOf(message.params, 'subscriptionId')) ?? NO_ID;
      const wanted = this.forwarded.get(id)?.params.notifications;
      if (isObject(wanted)) this.subscriptions.set(id, wanted);
      if (this.hasLostSubscription) this.interceptor.cache.invalidate();
      this.hasLostSubscription = false;
    } else if (message.method === 'notifications/cancelled') {
      this.subscriptions.delete(idOf(message.params.requestId) ?? NO_ID);
    }
    this.toClient(message.text);
  }

  /** Answers a request that the server will not answer. */
  requestFailed(request: Request, { error, reply }: RequestFailure): void {
    const { id } = request;
    if (!this.rpc.owns(id) && this.forwarded.get(id) !== request) return;
    if (request.method === LISTEN) {
      this.hasLostSubscription = true;
      this.interceptor.cache.invalidate();
    }
    if (error.code === 'unauthorized' && error.login) {
      if (this.rpc.owns(id)) return void this.rpc.resolve(id, new Failure(error));
      this.options.reporter.unchecked({ ok: false, kind: 'server', error });
    }
    // The server's own error is passed on, since a client's probe tells the era from it.
    const serverError = reply?.members.get('error');
    const text = serverError
      ? replyText(id, 'error', serverError)
      : errorText(id, ErrorCode.internal, describeError(error, this.options.lang));
    void this.serverReply(parseMessage(text) as Reply);
  }

  /** Reads the list again, since a change may have gone unannounced, and notifies the client of one. */
  async reconnected(): Promise<void> {
    const { cache } = this.interceptor;
    if (!this.isInitialized) cache.invalidate();
    else if (await cache.reread()) this.toClient(listChangedText(TOOLS));
    this.notifySubscribers(TOOLS);
  }

  /** The new session may be with a new version of the server, so a client's request is checked again. */
  resend(request: Request): void {
    if (this.rpc.owns(request.id)) this.toServer(request);
    else if (this.takeForwarded(request.id)) this.clientRequest(request);
  }

  /** Notifies the client if a change to the baseline, such as an approval, has changed its list. */
  async pollBaseline(): Promise<void> {
    const changed = await this.interceptor.cache.recheck();
    for (const kind of this.options.warnOnly ? [] : changed) {
      if (this.isInitialized) this.toClient(listChangedText(kind));
      this.notifySubscribers(kind);
    }
  }

  private notifySubscribers(kind: ListKind): void {
    for (const [id, wanted] of this.subscriptions) {
      if (wanted[`${kind.capability}ListChanged`]) this.toClient(listChangedText(kind, id));
    }
  }

  private clientRequest(request: Request): void {
    const { id, method, text, params } = request;
    if (this.held.has(id) || this.forwarded.has(id)) {
      // With one id for two requests, a handshake could pass unchecked as the reply to a ping.
      this.dropFromClient('unexpected_id', text, [id]);
      return;
    }
    const action = this.interceptor.inspect(request);
    if (action instanceof Promise) {
      this.held.set(id, request);
      void action.then((decided) => {
        // If it is no longer held, the client has cancelled it.
        if (this.held.get(id) === request && this.held.delete(id)) this.apply(request, decided);
      });
    } else {
      this.apply(request, action);
    }
    if (!HANDSHAKE_METHODS.includes(method) && method !== 'ping') this.interceptor.prefetch(params);
  }

  private apply(request: Request, action: Action): void {
    if (action.kind === 'reply') {
      this.toClient(action.text);
      return;
    }
    this.forwarded.set(request.id, request);
    this.toServer(request, action.tool);
  }

  private clientNotification(notification: Notification): void {
    const { method, params, text } = notification;
    if (method === 'tools/call') {
      this.dropFromClient('malformed', text, []);
      return;
    }
    if (method === 'notifications/cancelled') {
      const id = idOf(params.requestId) ?? NO_ID;
      if (this.held.delete(id)) return;
      this.takeForwarded(id);
    }
    this.toServer(notification);
    if (method === 'notifications/initialized') this.interceptor.prefetch({});
  }

  private async serverReply(reply: Reply): Promise<void> {
    if (this.rpc.owns(reply.id)) return this.rpc.resolve(reply.id, reply);
    const request = this.takeForwarded(reply.id);
    if (request && HANDSHAKE_METHODS.includes(request.method)) {
      this.isInitialized ||= request.method === 'initialize' && reply.result !== undefined;
      this.toClient(await this.interceptor.handshake(request, reply));
    } else if (request?.method === RESOURCES.method) {
      this.toClient(this.interceptor.resourcePage(request, reply));
    } else if (request || reply.id === NO_ID) {
      this.toClient(reply.text);
    } else {
      // Clients match ids loosely, so one could take this for the reply to its `tools/list`.
      this.dropFromServer('unexpected_id', reply.text, []);
    }
  }

  private dropFromClient(reason: InvalidReason, text: string, requestIds: Id[]): void {
    const { reporter, warnOnly, lang } = this.options;
    reporter.invalidMessage('client', reason);
    if (warnOnly) {
      this.toServer({ kind: 'invalid', text });
      return;
    }
    const { badRequest } = STRINGS[lang].guard;
    if (reason === 'not_json') this.toClient(errorText(NO_ID, ErrorCode.parse, badRequest));
    for (const id of requestIds) this.toClient(errorText(id, ErrorCode.invalidRequest, badRequest));
  }

  private dropFromServer(reason: InvalidReason, text: string, replyIds: Id[]): void {
    const { reporter, warnOnly, lang } = this.options;
    reporter.invalidMessage('server', reason);
    for (const id of replyIds) {
      if (this.rpc.owns(id)) {
        this.rpc.resolve(id, new Failure({ code: 'invalid_reply', detail: reason }));
        return;
      }
      if (!this.takeForwarded(id) || warnOnly) continue;
      this.toClient(errorText(id, ErrorCode.internal, STRINGS[lang].guard.badReply));
    }
    if (warnOnly) this.toClient(text);
  }

  private takeForwarded(id: Id): Request | undefined {
    const request = this.forwarded.get(id);
    this.forwarded.delete(id);
    this.subscriptions.delete(id);
    return request;
  }
}
