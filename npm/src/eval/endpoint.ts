// Talks to an OpenAI-compatible endpoint.
import OpenAI, { APIConnectionError, APIError } from 'openai';
import type { Lang } from '../generated/core.js';
import { STRINGS } from '../locales/index.js';
import type { Tool } from '../types.js';
import type { StopReason, Tokens } from './result.js';

export type ChatMessage = OpenAI.ChatCompletionMessageParam;
export type ToolCall = OpenAI.ChatCompletionMessageFunctionToolCall;

/** The library retries a 429, a 5xx and a lost connection, and honours `Retry-After`. */
const MAX_RETRIES = 4;
/** A model on a CPU can take minutes to read a list. */
const TIMEOUT_MS = 300_000;
const MAX_REASON_LENGTH = 500;
const BAD_REQUEST_STATUSES = [400, 422];
/** No field says what was refused, so this reads the message. */
const ABOUT_SCHEMA = /schema|parameters|properties|grammar/i;

export interface EndpointOptions {
  model: string;
  baseUrl: string;
  apiKey?: string;
  lang: Lang;
}

/** Ends a run. It is never a failed case. */
export class RunError extends Error implements StopReason {
  constructor(
    readonly code: StopReason['code'],
    message: string,
  ) {
    super(message);
  }
}

export class Endpoint {
  tokens: Tokens | null = null;
  private readonly client: OpenAI;

  constructor(private readonly options: EndpointOptions) {
    // The library would send the `OPENAI_` variables to any vendor. This one has no option to turn it off.
    delete process.env.OPENAI_CUSTOM_HEADERS;
    this.client = new OpenAI({
      baseURL: options.baseUrl,
      apiKey: options.apiKey ?? 'none',
      defaultHeaders: options.apiKey ? {} : { Authorization: null },
      adminAPIKey: null,
      organization: null,
      project: null,
      logLevel: 'off',
      maxRetries: MAX_RETRIES,
      timeout: TIMEOUT_MS,
      // The list goes only where the user said.
      fetchOptions: { redirect: 'manual' },
    });
  }

  /** The model's next message. Throws a {@link RunError}. */
  async reply(
    messages: ChatMessage[],
    tools: Tool[],
    signal: AbortSignal,
  ): Promise<{ content: string | null; calls: ToolCall[] }> {
    try {
      const body = { model: this.options.model, messages, tools: tools.map(toFunction) };
      // The library leaves a listener on the signal of each request, so each gets its own.
      const completion = await this.client.chat.completions.create(body, {
        signal: AbortSignal.any([signal]),
      });
      const message = completion?.choices?.[0]?.message;
      if (!message) throw new Error(this.strings.notCompletion(JSON.stringify(completion)));
      this.count(completion.usage);
      const calls = (message.tool_calls ?? []).map((call) => this.readCall(call));
      return { content: message.content, calls };
    } catch (error) {
      throw this.describe(error as Error);
    }
  }

  private get strings() {
    return STRINGS[this.options.lang].eval;
  }

  private count(usage?: OpenAI.CompletionUsage): void {
    if (!usage) return;
    this.tokens ??= { input: 0, output: 0 };
    this.tokens.input += Number(usage.prompt_tokens) || 0;
    this.tokens.output += Number(usage.completion_tokens) || 0;
  }

  /** Some servers give the arguments as an object, or give none for a tool without parameters. */
  private readCall(call: OpenAI.ChatCompletionMessageToolCall): ToolCall {
    if (!('function' in call) || typeof call.function?.name !== 'string') {
      throw new Error(this.strings.notCompletion(JSON.stringify(call)));
    }
    const { name, arguments: given } = call.function;
    const text = typeof given === 'string' ? given : JSON.stringify(given ?? {});
    return { ...call, type: 'function', function: { name, arguments: text.trim() || '{}' } };
  }

  private describe(error: Error): RunError {
    const { apiKey } = this.options;
    const { message } = error instanceof APIConnectionError ? rootCause(error) : error;
    const hidden = apiKey ? message.replaceAll(apiKey, '***') : message;
    const reason = hidden.slice(0, MAX_REASON_LENGTH);
    const isBadRequest = error instanceof APIError && BAD_REQUEST_STATUSES.includes(error.status);
    return isBadRequest && ABOUT_SCHEMA.test(message)
      ? new RunError('schema_refused', this.strings.schemaRefused(reason))
      : new RunError('endpoint_error', this.strings.endpointError(reason));
  }
}

function rootCause(error: Error): Error {
  return error.cause instanceof Error && error.cause.message ? rootCause(error.cause) : error;
}

function toFunction({ name, description, inputSchema }: Tool): OpenAI.ChatCompletionTool {
  return { type: 'function', function: { name, description, parameters: inputSchema } };
}
