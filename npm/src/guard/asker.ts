import { randomUUID } from 'node:crypto';
import { Failure } from '../mcp/errors.js';
import { type Fields, type Id, type Reply, type Request, readMessage } from './message.js';

/** Sends the guard's own requests. Their ids cannot be a client's, and their replies stay here. */
export class Asker {
  private readonly prefix = `"forecall-${randomUUID()}-`;
  private readonly waiting = new Map<Id, (reply: Reply | Failure) => void>();
  private count = 0;

  constructor(private readonly send: (request: Request) => void) {}

  /** @throws {Failure} if the reply cannot be read, or does not come before `deadline` aborts. */
  async ask(method: string, params: Fields, deadline: AbortSignal): Promise<Reply> {
    deadline.throwIfAborted();
    const id = `${this.prefix}${this.count++}"`;
    const text = `{"jsonrpc":"2.0","id":${id},"method":"${method}","params":${JSON.stringify(params)}}`;
    const giveUp = () => this.settle(id, deadline.reason);
    deadline.addEventListener('abort', giveUp);
    const reply = await new Promise<Reply | Failure>((resolve) => {
      this.waiting.set(id, resolve);
      this.send(readMessage(Buffer.from(text)) as Request);
    });
    deadline.removeEventListener('abort', giveUp);
    if (reply instanceof Failure) throw reply;
    return reply;
  }

  /** Whether the id is one of ours, even if its reply is late or a second one. */
  settle(id: Id, reply: Reply | Failure): boolean {
    this.waiting.get(id)?.(reply);
    this.waiting.delete(id);
    return id.startsWith(this.prefix);
  }
}
