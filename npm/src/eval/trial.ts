// One conversation with the model. No tool is ever called: this module has no connection to the server.
import type { Handshake, Lang, Trial } from '../generated/core.js';
import type { Tool } from '../types.js';
import { core } from '../wasm/core.js';
import type { Case } from './cases.js';
import type { ChatMessage, Endpoint, ToolCall } from './endpoint.js';
import { schemaError } from './validate.js';

const STAND_IN_RESULT =
  'The look-up succeeded. Its result is left out of this test: go on, and make up any value that you need from it.';

export interface List {
  tools: Tool[];
  handshake?: Handshake;
}

export async function runTrial(
  { tools, handshake }: List,
  { request, tool, before, arguments: wanted }: Case,
  { endpoint, signal, lang }: { endpoint: Endpoint; signal: AbortSignal; lang: Lang },
): Promise<Trial> {
  const expected = { tool, before, arguments: JSON.stringify(wanted) };
  const definition = tools.find(({ name }) => name === tool);
  const toModelCall = ({ function: call }: ToolCall) => ({
    ...call,
    schemaError:
      call.name === definition?.name ? schemaError(definition, call.arguments, lang) : undefined,
  });

  const messages: ChatMessage[] = [{ role: 'user', content: request }];
  if (handshake?.instructions) {
    messages.unshift({ role: 'system', content: handshake.instructions });
  }
  // The core gives a grade by the third step.
  for (let step = 1; ; step++) {
    const { content, calls } = await endpoint.reply(messages, tools, signal);
    const trial = core().grade(expected, calls.map(toModelCall), step);
    if (trial) return trial;
    messages.push({ role: 'assistant', content, tool_calls: calls });
    for (const { id } of calls) {
      messages.push({ role: 'tool', tool_call_id: id, content: STAND_IN_RESULT });
    }
  }
}
