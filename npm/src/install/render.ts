// Shows the planned edits, with possible secrets hidden.
import { shellWord } from '../baseline/command.js';
import { paragraph, type RenderContext } from '../emit/context.js';
import { stack } from '../emit/layout.js';
import type { Fields } from '../mcp/jsonrpc.js';
import { joinWords, showCommand, showScript } from '../mcp/secrets/command.js';
import { isHarmlessArgument } from '../mcp/secrets/harmless.js';
import { SCHEME, showUrl } from '../mcp/secrets/url.js';
import { escapeText } from '../text/escape.js';
import { type Dialect, membersOf, urlOf, wordsOf } from './dialect.js';
import type { PlanOptions, Step } from './plan.js';
import { guardArgumentsOf } from './wrap.js';

const HIDDEN = '***';
const hide = () => HIDDEN;
/** The guard's flags whose value is no secret. */
const SHOWN_VALUE = /^--(label|baseline-dir|settings|log|lang|timeout|url-env|header-env)$/;

export function renderSteps(context: RenderContext, steps: Step[], action: PlanOptions['action']) {
  const count = (kind: Step['kind']) => steps.filter((step) => step.kind === kind).length;
  const { tally } = context.strings.guard.install;
  return stack(
    ...steps.map((step) => renderStep(context, step, action)),
    paragraph(context, tally(count('edited'), count('unchanged'), count('left'))),
  );
}

function renderStep(context: RenderContext, step: Step, action: PlanOptions['action']): string[] {
  if (step.kind === 'unchanged') return [];
  const { colors, strings } = context;
  const { name, client, file, project, startIn = '.' } = step.entry;
  const place = [client, file, project].filter(Boolean).join(' · ');
  const heading = `${colors.bold(escapeText(name))}  ${colors.dim(escapeText(place))}`;
  if (step.kind === 'edited') {
    const show = (fields: Fields) => escapeText(describe(fields, step.dialect, startIn));
    return [heading, colors.red(`  - ${show(step.from)}`), colors.green(`  + ${show(step.to)}`)];
  }
  const { obstacle } = step;
  const commands: Partial<Record<typeof obstacle.code, string>> = {
    project: `guard --${action}`,
    needs_login: 'login',
    unreachable: 'dump',
    invalid: 'dump',
    layout: action === 'install' ? 'guard --print-config' : undefined,
  };
  const command = commands[obstacle.code];
  const next = `forecall ${command} --config ${shellWord(file)} --server ${shellWord(name)}`;
  const reason = strings.guard.install.left(obstacle, strings.servers.state);
  return [
    heading,
    ...paragraph(context, reason, 2, colors.yellow),
    ...(command ? [`    ${escapeText(next)}`] : []),
  ];
}

function describe(fields: Fields, dialect: Dialect, directory: string): string {
  const url = urlOf(fields);
  if (url) {
    const headers = membersOf(fields[dialect.headers]).map(([name]) => `${name}: ${HIDDEN}`);
    return [showUrl(url, hide), ...headers].join('  ');
  }
  const view = { directory, hide, keep: isHarmlessArgument };
  const showServer = (words: string[]) =>
    words.length === 1 ? showScript(words.join(), view) : joinWords(showCommand(words, view));
  const words = wordsOf(fields, dialect).map(String);
  const args = guardArgumentsOf(fields, dialect);
  if (!args) return showServer(words);

  const end = args.findIndex((word) => word === '--' || word === '--stdio') + 1 || args.length;
  const flags = args.slice(0, end).map((word, index) => {
    if (/^--[\w-]*$/.test(word) || SHOWN_VALUE.test(args[index - 1] ?? '')) return word;
    return SCHEME.test(word) ? showUrl(word, hide) : HIDDEN;
  });
  const guard = joinWords([...words.slice(0, words.length - args.length), ...flags]);
  return `${guard} ${showServer(args.slice(end))}`.trimEnd();
}
