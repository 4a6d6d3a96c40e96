// Asks the user, through the client, before a command runs.
import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import {
  type ClientCapabilities,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type ServerContext,
} from '@modelcontextprotocol/server';
import type { SkipReason } from '../discovery/skip.js';
import type { Lang } from '../generated/core.js';
import { STRINGS, type Strings } from '../locales/index.js';
import type { StdioTarget } from '../mcp/types.js';
import { escapeJson } from '../text/escape.js';

export type Refusal = keyof Strings['serve']['refusal'];

/** A client may cut a longer message short, and the end of a command matters as much as its start. */
const MAX_QUESTION_LENGTH = 2000;
const REQUEST_KEY = 'run_command';

/** A command that needs consent. `skip` is set if a config has it but would not start it. */
export interface Unlisted {
  target: StdioTarget;
  skip?: SkipReason;
}

export class Consent {
  /** The questions that await an answer, by the state that the client sends back with it. */
  private readonly asked = new Map<string, string>();

  constructor(private readonly lang: Lang) {}

  /**
   * The user's decision, or the result that asks for it. The call then comes again with the
   * answer: from the client in the modern era, and from the SDK in the legacy one.
   */
  decide(
    command: Unlisted,
    { mcpReq }: ServerContext,
    { elicitation }: ClientCapabilities = {},
  ): 'allowed' | Refusal | InputRequiredResult {
    // A capability that names no mode means forms.
    if (!elicitation || (elicitation.url && !elicitation.form)) return 'cannot_ask';
    const message = questionAbout(command, this.lang);
    if (message.length > MAX_QUESTION_LENGTH) return 'too_long_to_ask';

    // An answer counts once, and only for the command that was shown.
    const state = mcpReq.requestState<string>() ?? '';
    const wasShown = this.asked.get(state) === message;
    this.asked.delete(state);
    const answer = inputResponse(mcpReq.inputResponses, REQUEST_KEY);
    if (wasShown && answer.kind === 'elicit') {
      return answer.action === 'accept' ? 'allowed' : 'declined';
    }

    const requestState = randomUUID();
    this.asked.set(requestState, message);
    const request = inputRequired.elicit({
      message,
      requestedSchema: { type: 'object', properties: {} },
    });
    return inputRequired({ inputRequests: { [REQUEST_KEY]: request }, requestState });
  }
}

/**
 * Each value is JSON on one line, so it cannot pass for another, and is indented, so Markdown
 * takes it for code. No value is hidden: any variable can change what runs.
 */
function questionAbout({ target, skip }: Unlisted, lang: Lang): string {
  const strings = STRINGS[lang].serve;
  const { command, args, env = {}, cwd = '.' } = target;
  const lines = Object.entries({ command, args, env, cwd: resolve(cwd) }).map(
    ([name, value]) => `    ${name}: ${escapeJson(JSON.stringify(value))}`,
  );
  const reason = skip ? strings.skipped(STRINGS[lang].servers.state[skip]) : strings.unlisted;
  return [strings.question, reason, lines.join('\n')].join('\n\n');
}
