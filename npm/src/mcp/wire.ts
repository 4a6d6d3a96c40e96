import { isUtf8 } from 'node:buffer';
import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client';
import { type CaptureError, Failure } from './errors.js';
import { isObject, membersOf } from './json-text.js';
import type { Transcript } from './transcript.js';

/** An open way to a server: a running process, or an address. */
export interface Link {
  readonly wire: Wire;
  /** A transport for one SDK client. Closing it leaves the link open. */
  transport(): Transport;
  close(): Promise<void>;
}

export interface Reply {
  /** The whole message, exactly as it was sent. */
  text: string;
  result: Record<string, unknown>;
}

/** Passes the SDK's checks as the result of any request that a capture makes. */
const BLANK_RESULT = {
  resultType: 'complete',
  ttlMs: 0,
  cacheScope: 'private',
  capabilities: { tools: {} },
  serverInfo: { name: '', version: '' },
  tools: [],
};

/**
 * Stands between a server and the SDK, which strips unknown fields and refuses a whole list for
 * one bad tool. The exact text of each reply stays here; the SDK gets just enough to go on.
 */
export class Wire {
  /** The method of the latest request. */
  method?: string;
  /** Why the latest request was refused. The SDK's own errors are less exact, and may hold secrets. */
  refusal?: CaptureError;
  /** Rejects when nothing more can arrive. */
  readonly broken: Promise<never>;

  private reject: (failure: Failure) => void = () => {};
  private readonly pending = new Map<string, { id: string | number; method: string }>();
  private readonly replies = new Map<string, Reply>();
  private readonly decoder = new TextDecoder();

  constructor(private readonly transcript: Transcript) {
    this.broken = new Promise((_, reject) => {
      this.reject = reject;
    });
    this.broken.catch(() => {});
  }

  break(error: CaptureError): void {
    this.reject(new Failure(error));
  }

  sent(message: JSONRPCMessage): void {
    if (!('method' in message && 'id' in message)) return;
    this.pending.set(String(message.id), message);
    this.replies.delete(message.method);
    this.method = message.method;
    this.refusal = undefined;
  }

  /** Whether this is the latest request, and still has no reply. */
  awaits(message: JSONRPCMessage): boolean {
    const request = 'id' in message && this.pending.get(String(message.id));
    return request === message && request.method === this.method;
  }

  /** The result of the latest request with this method. */
  replyTo(method: string): Reply {
    const reply = this.replies.get(method);
    if (!reply) throw new Failure({ code: 'invalid_reply', detail: `${method}: no result` });
    return reply;
  }

  /** What the SDK should see of a message: `ignored` if nothing, and `stray` if it is not MCP. */
  receive(bytes: Buffer): JSONRPCMessage | 'ignored' | 'stray' {
    const text = this.decoder.decode(bytes);
    const message = parse(text);
    if (message?.jsonrpc !== '2.0') return 'stray';
    const { id, method, result, error } = message;
    const hasId = typeof id === 'string' || typeof id === 'number';
    if (typeof method === 'string') return hasId ? { jsonrpc: '2.0', id, method } : 'ignored';

    // A server that could not read a request answers with an error that has no id.
    const key = hasId ? String(id) : isObject(error) && [...this.pending.keys()].at(-1);
    const request = key && this.pending.get(key);
    if (!request) return 'stray';
    this.pending.delete(key);
    const envelope = { jsonrpc: '2.0', id: request.id } as const;
    if (isObject(error)) return { ...envelope, error: this.refuse(request.method, error) };
    if (!isObject(result)) {
      this.break({ code: 'invalid_reply', detail: this.transcript.excerpt(text) });
      return 'ignored';
    }
    if (isAmbiguous(text)) {
      const detail = `${request.method}: a key is there twice, or in the wrong case`;
      this.break({ code: 'invalid_reply', detail });
      return 'ignored';
    }
    if (!isUtf8(bytes)) this.transcript.hasBadBytes = true;
    this.replies.set(request.method, { text, result });
    const { protocolVersion, supportedVersions } = result;
    return { ...envelope, result: { ...BLANK_RESULT, protocolVersion, supportedVersions } };
  }

  private refuse(method: string, error: Record<string, unknown>) {
    const code = Number.isSafeInteger(error.code) ? Number(error.code) : 0;
    const message = typeof error.message === 'string' ? this.transcript.excerpt(error.message) : '';
    this.refusal = { code: 'rpc_error', method, rpcCode: code, detail: message };
    const supported = isObject(error.data) ? error.data.supported : undefined;
    return { code, message, data: { supported } };
  }
}

/** Whether another client could find other tools or instructions in a reply than we do. */
function isAmbiguous(reply: string): boolean {
  const result = membersOf(reply.trim(), ['result'])?.get('result');
  return !result || !membersOf(result, ['tools', 'nextCursor', 'instructions']);
}

function parse(text: string): Record<string, unknown> | undefined {
  // Throwing is slow, and a server may log a great many lines.
  if (!text.trimStart().startsWith('{')) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
