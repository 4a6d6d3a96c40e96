import type { Failed } from '../../baseline/errors.js';
import type { Block, BlockReason } from '../../generated/core.js';
import type { CallBlockReason } from '../../guard/reporter.js';
import type { InvalidReason } from '../../mcp/jsonrpc.js';
import { counted, grouped } from '../../text/numbers.js';
import { install } from './install.js';

const REASONS: Record<CallBlockReason, string> = {
  flagged: 'has high or critical security findings',
  changed: 'has changed since it was approved',
  new: 'has not been approved',
  reserved: 'has a name that only Forecall may use',
  unlisted: "is not in the server's list",
  unchecked: 'could not be checked',
};

const INVALID_REASONS: Record<InvalidReason, string> = {
  not_json: 'is not JSON',
  batch: 'is a batch',
  ambiguous: 'has a key twice, or in the wrong case',
  malformed: 'is not a valid JSON-RPC message',
  unexpected_id: 'has an id that was not expected',
};

const forTheUser = (command: string) =>
  `Only the user can approve what is withheld. Show them this command, and do not run it yourself:\n${command}`;

export const guard = {
  // For the client, and so for a model. None of these quotes the server.
  refused: (reason: CallBlockReason, command?: string) =>
    `Forecall blocked this call: the tool ${REASONS[reason]}.${command ? ` ${forTheUser(command)}` : ''}`,
  refusedItem: (kind: 'prompt' | 'resource', reason: CallBlockReason, command?: string) =>
    `Forecall blocked this request: the ${kind} ${REASONS[reason]}.${command ? ` ${forTheUser(command)}` : ''}`,
  noticeDescription:
    "Forecall, which guards this server for the user, is withholding some of the server's tools, prompts or instructions. If something that you need is missing, tell the user so. Call this tool to learn why, and what the user can do about it. It cannot approve anything.",
  notice: (counts: [BlockReason, number][], command?: string) =>
    counts.length === 0
      ? 'Forecall is withholding nothing now. List the tools again.'
      : [
          "Tell the user that Forecall is withholding some of this server's tools, prompts or instructions:",
          ...counts.map(
            ([reason, count]) =>
              `- ${counted(count, 'item')}: ${count > 1 ? 'each' : 'it'} ${REASONS[reason]}.`,
          ),
          ...(command ? [forTheUser(command)] : []),
        ].join('\n'),
  noInstructions: (command: string) =>
    `Forecall withheld this server's instructions, which are not approved. ${forTheUser(command)}`,
  unchecked: (failure: Failed) =>
    'login' in failure.error && failure.error.login
      ? `This server needs a sign-in. Ask the user to run: ${failure.error.login}`
      : `Forecall is blocking this server, because ${
          failure.kind === 'server' ? 'its list cannot be checked' : 'its baseline cannot be used'
        } (${failure.error.code}). The client's log for this server says more.`,
  badCursor: 'The list has no page with this cursor. Ask for it again from the start.',
  badRequest: 'Forecall passes on only single JSON-RPC messages with distinct keys and ids.',
  badResources: 'Forecall blocked this page of resources, which could not be checked.',
  badReply: "Forecall blocked the server's reply, which could be read in more than one way.",

  // For stderr.
  pinned: (count: number) => `First contact: pinned ${counted(count, 'tool')}.`,
  subject: ({ reason, rules }: Block, tool?: string) =>
    `${tool === undefined ? 'the instructions' : `"${tool}"`} (${[reason, ...rules].join(', ')})`,
  more: (count: number) => `${grouped(count)} more`,
  withheld: (subjects: string[], warnOnly: boolean) =>
    `${warnOnly ? 'Would withhold' : 'Withheld'} ${subjects.join(', ')}.`,
  substituted: (names: string[], warnOnly: boolean) =>
    `Only constraints changed in ${names.join(', ')}: calls pass, and the client ${warnOnly ? 'would see' : 'sees'} what was approved.`,
  toApprove: (command: string) => `To review: ${command}`,
  pendingNotKept: (reason: string) => `It cannot be kept for \`forecall approve\` (${reason}).`,
  call: (tool: string, reason: CallBlockReason, warnOnly: boolean) =>
    `${warnOnly ? 'Would block' : 'Blocked'} a call to "${tool}", which ${REASONS[reason]}.`,
  request: (item: string, reason: CallBlockReason, warnOnly: boolean) =>
    `${warnOnly ? 'Would block' : 'Blocked'} a request for ${item}, which ${REASONS[reason]}.`,
  line: (from: 'client' | 'server', reason: InvalidReason, warnOnly: boolean) =>
    `${warnOnly ? 'Would drop' : 'Dropped'} a line from the ${from} that ${INVALID_REASONS[reason]}.`,

  // For the command line.
  install,
  needsServer: 'The guard needs a server: a URL, or a command after --.',
  tooLong: (limit: number) =>
    `A message is longer than ${grouped(limit)} bytes, so the guard has ended the connection.`,
  needsConfig: '--print-config needs --config FILE and --server NAME, and no other server flag.',
  isGuarded: 'This entry is in the guard already.',
  replaceEntry: (file: string) => `Put this in the place of the entry in ${file}.`,
  fillIn: (names: string[]) => `Copy these values from the old entry: ${names.join(', ')}`,
  leftOut: (fields: string[]) =>
    `The guard cannot use these, so they were left out: ${fields.join(', ')}. For OAuth, run \`forecall login\`.`,
};
