import { randomUUID } from 'node:crypto';
import { Failure } from '../mcp/errors.js';
import { type Fields, type Id, parseMessage, type Reply, type Request } from '../mcp/jsonrpc.js';

/** Sends the guard's own requests. Their ids cannot collide with the client's. */
export class RpcClient {
  private readonly idPrefix = `"forecall-${randomUUID()}-`;
  private readonly pending = new Map<Id, (reply: Reply | Failure) => void>();
  private count = 0;

  constructor(private readonly send: (request: Request) => void) {}

  /** @throws {Failure} if the reply is invalid, or does not come before `deadline` aborts. */
  async request(method: string, params: Fields, deadline: AbortSignal): Promise<Reply> {
    deadline.throwIfAborted();
    const id = `${this.idPrefix}${this.count++}"`;
    const text = `{"jsonrpc":"2.0","id":${id},"method":"${method}","params":${JSON.stringify(params)}}`;
    const giveUp = () => this.resolve(id, deadline.reason);
    deadline.addEventListener('abort', giveUp);
    const reply = await new Promise<Reply | Failure>((resolve) => {
      this.pending.set(id, resolve);
      this.send(parseMessage(text) as Request);
    });
    deadline.removeEventListener('abort', giveUp);
    if (reply instanceof Failure) throw reply;
    return reply;
  }

  /** Whether the id is of one of the guard's own requests, even one that is no longer pending. */
  owns(id: Id): boolean {
    return id.startsWith(this.idPrefix);
  }

  /** A late or second reply is ignored. */
  resolve(id: Id, reply: Reply | Failure): void {
    this.pending.get(id)?.(reply);
    this.pending.delete(id);
  }
}
