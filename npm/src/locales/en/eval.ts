import type { EvalTrend } from '../../generated/core.js';
import { counted, grouped } from '../../text/numbers.js';

const TRENDS: Record<EvalTrend, string> = {
  better: 'This list is better by more than chance',
  worse: 'This list is worse by more than chance',
  inconclusive: 'Chance could explain that',
};

export const evaluation = {
  syntax: (reason: string) => `The cases are not valid YAML or JSON: ${reason}`,
  codeFence: 'This line is a Markdown code fence. Remove it.',
  noBreakSpace: 'This line has a no-break space (U+00A0) where YAML needs an ordinary one.',
  notList: 'The file must be a list of one or more cases. --init writes a starting file.',
  notCase: 'A case must be a mapping with `request` and `tool`.',
  unknownKey: (key: string, keys: string[]) =>
    `A case has no key \`${key}\`. Its keys are ${keys.join(', ')}.`,
  badRequest: '`request` must be text: what a user would say. Put a number in quotes.',
  cutByComment:
    'YAML reads the rest of this request, from #, as a comment. Put the request in quotes.',
  badTool: "`tool` must be a tool's name, or null if no tool should be called.",
  badArguments: "`arguments` must be a mapping from parameters' names to values.",
  argumentsWithoutTool: 'A case with `tool: null` cannot have `arguments`.',
  badBefore: "`before` must be a list of tools' names.",

  replaceRequests: 'Replace each request with what a user would really say.',
  wrote: (count: number, file: string) => `Wrote ${counted(count, 'case')} to ${file}.`,
  exists: (file: string) => `${file} already exists, and was left as it is.`,
  noTools: 'The list has no tools to write cases for.',

  progress: (done: number, total: number) => `${grouped(done)} of ${counted(total, 'trial')} done`,
  noKey: 'The environment variable that --api-key-env names is not set.',
  endpointError: (reason: string) => `The endpoint failed: ${reason}`,
  schemaRefused: (reason: string) =>
    `The endpoint refused a tool's schema. \`forecall lint --target all\` may show which. It said: ${reason}`,
  notCompletion: (reply: string) => `its reply is not a chat completion: ${reply}`,
  unusableSchema: (tool: string, reason: string) =>
    `Arguments cannot be checked against the schema of \`${tool}\`: ${reason}`,
  interrupted: 'Interrupted. The report has the cases that finished.',
  nothingToSearch: 'Every case has `tool: null`, so a search tests nothing. They need --model.',

  noTool: '(no tool)',
  found: (passed: number, total: number, rate: string) =>
    `The search found the tool in ${grouped(passed)} of ${counted(total, 'case')} (${rate}%).`,
  passed: (model: string, passed: number, total: number) =>
    `${model} passed ${grouped(passed)} of ${counted(total, 'case')}.`,
  rate: (rate: string, low: string, high: string) =>
    `Pass rate ${rate}% (95% interval ${low}% to ${high}%).`,
  skipped: (count: number) => `Skipped ${counted(count, 'case')} with \`tool: null\`.`,
  unfinished: (count: number) => `${counted(count, 'case')} did not finish.`,
  confusion: (expected: string, called: string, count: number) =>
    `\`${called}\` was called in place of \`${expected}\` ${counted(count, 'time')}.`,
  base: (rate: string, improved: number, regressed: number) =>
    `The older list passes ${rate}%. Since then, ${counted(improved, 'case')} improved and ${grouped(regressed)} got worse.`,
  trend: (trend: EvalTrend, p: string) => `${TRENDS[trend]} (sign test, p = ${p}).`,
  tokens: (input: number, output: number) =>
    `Tokens: ${grouped(input)} in, ${grouped(output)} out.`,
};
