// Reads a server's whole list, as the client. No page is judged alone: the tools of the other
// pages would look removed, and a first contact would last as long as the server kept paging.

import { LIMITS } from '../generated/core.js';
import { Failure } from '../mcp/errors.js';
import { childrenOf, membersOf } from '../mcp/json-text.js';
import { listAllTools } from '../mcp/pages.js';
import type { Era } from '../mcp/types.js';
import type { Asker } from './asker.js';
import { type Fields, identityOf, metaOf, type Reply, versionOf } from './message.js';

const LIST_KEYS = ['tools', 'nextCursor'];
/** Stands in where no greeting was seen. It declares tools, so an error is never an empty list. */
const NO_GREETING = { text: '{}', result: { capabilities: { tools: {} } } };

export interface Page {
  /** What asks for this page. The first has none. */
  cursor?: string;
  /** The text of each member of the result. */
  members: Map<string, string>;
  tools: string[];
}

export interface ToolList {
  /** The revision that the client named, in the modern era. */
  version?: string;
  /** What the client declared. */
  capabilities: unknown;
  /** The reply to `initialize` or `server/discover`. */
  greeting: string;
  pages: Page[];
  /** The server's error, as JSON text, if it has no tools and no method to list them. */
  error?: string;
}

/** The server answered with an error, which a client that asked should see as it is. */
export class Refusal extends Failure {
  constructor(readonly reply: Reply) {
    const code = reply.error?.code;
    const rpcCode = typeof code === 'number' ? code : 0;
    super({ code: 'rpc_error', method: 'tools/list', rpcCode, detail: '' });
  }
}

export class Lister {
  private readonly greetings: Partial<Record<Era, { text: string; result: Fields }>> = {};
  private handshake: Fields = {};

  constructor(
    private readonly asker: Asker,
    private readonly timeoutSeconds: number,
  ) {}

  noteGreeting(era: Era, { text, result }: Reply): void {
    if (result) this.greetings[era] = { text, result };
  }

  /** Keeps the parameters of an `initialize` that succeeded. */
  noteHandshake(params: Fields): void {
    this.handshake = params;
  }

  /** A modern client declares its capabilities in each request, and a legacy one once. */
  capabilitiesOf(params: Fields): unknown {
    const isModern = versionOf(params) !== undefined;
    return isModern ? metaOf(params, 'clientCapabilities') : this.handshake.capabilities;
  }

  /** @throws {Failure} if the list cannot be read to its end. */
  async read(params: Fields): Promise<ToolList> {
    const deadline = new AbortController();
    const late = new Failure({
      code: 'timeout',
      seconds: this.timeoutSeconds,
      method: 'tools/list',
    });
    const timer = setTimeout(() => deadline.abort(late), this.timeoutSeconds * 1000).unref();
    try {
      return await this.readUntil(deadline.signal, params);
    } finally {
      clearTimeout(timer);
    }
  }

  private async readUntil(deadline: AbortSignal, params: Fields): Promise<ToolList> {
    const version = versionOf(params);
    const era = version === undefined ? 'legacy' : 'modern';
    // A client may have sent its `server/discover` to another launch of the guard.
    if (era === 'modern' && !this.greetings.modern) {
      this.noteGreeting(era, await this.asker.ask('server/discover', identityOf(params), deadline));
    }
    const greeting = () => this.greetings[era] ?? NO_GREETING;

    const pages: Page[] = [];
    let error: string | undefined;
    const listTools = async (cursor?: string) => {
      const reply = await this.asker.ask('tools/list', { ...params, cursor }, deadline);
      error = reply.error && reply.members.get('error');
      if (reply.error) throw new Refusal(reply);
      const members = membersOf(reply.members.get('result') ?? '', LIST_KEYS);
      if (!members || !reply.result)
        throw new Failure({ code: 'invalid_reply', detail: 'tools/list: an ambiguous result' });
      pages.push({ cursor, members, tools: childrenOf(members.get('tools') ?? '') });
      return { text: reply.text, result: reply.result };
    };
    await listAllTools({ listTools, greeting: greeting() }, LIMITS);
    return {
      version,
      capabilities: this.capabilitiesOf(params),
      greeting: greeting().text,
      pages,
      error,
    };
  }
}
