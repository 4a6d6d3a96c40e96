// Reads a file of cases. JSON is YAML too, so one parser gives the lines of both.
import { isMap, isNode, isScalar, LineCounter, parseDocument, Scalar } from 'yaml';
import type { InputError } from '../files/input.js';
import type { Lang } from '../generated/core.js';
import { STRINGS } from '../locales/index.js';
import { nearestNames } from '../text/nearest.js';
import type { EvalCase, JsonObject } from '../types.js';

export const MAX_CASES_BYTES = 2 ** 21;
const KEYS = ['request', 'tool', 'arguments', 'before'];
/** Left by copying from a web page or a chat. The parser's own errors would not name them. */
const PASTING_FAULTS = [
  ['codeFence', /^```/m],
  ['noBreakSpace', /^[ -]*(?:(?:request|tool|arguments|before):)?\u00a0/m],
] as const;

export interface Case extends Required<EvalCase> {
  line: number;
}

/** Keys and indices from the root of the file. */
type Path = (string | number)[];
type Problem = { path: Path; message: string };

/** `tools` are the names that a case may use. */
export function parseCases(
  text: string,
  tools: string[],
  lang: Lang,
): { ok: true; cases: Case[] } | { ok: false; error: InputError } {
  const strings = STRINGS[lang].eval;
  const lineCounter = new LineCounter();
  const source = text.replace(/\r\n?/g, '\n');
  const document = parseDocument(source, {
    lineCounter,
    merge: true,
    prettyErrors: false,
    logLevel: 'error',
  });
  /** A missing key is placed at its parent. */
  const offsetOf = (path: Path): number => {
    const node = document.getIn(path, true);
    if (isNode(node) && node.range) return node.range[0];
    return path.length > 0 ? offsetOf(path.slice(0, -1)) : 0;
  };
  const refuse = (message: string, offset: number) => {
    const { line, col: column } = lineCounter.linePos(offset);
    return { ok: false, error: { code: 'invalid_cases', message, line, column } } as const;
  };

  for (const [cause, pattern] of PASTING_FAULTS) {
    const offset = source.search(pattern);
    if (offset >= 0) return refuse(strings[cause], offset);
  }
  const [syntaxError] = document.errors;
  if (syntaxError) return refuse(strings.syntax(syntaxError.message), syntaxError.pos[0]);
  let items: unknown;
  try {
    items = document.toJS();
    // An alias can make a value contain itself.
    JSON.stringify(items);
  } catch (error) {
    return refuse(strings.syntax((error as Error).message), 0);
  }
  if (!Array.isArray(items) || items.length === 0) return refuse(strings.notList, offsetOf([]));

  const cases: Case[] = [];
  for (const [index, item] of items.entries()) {
    const problem = isCutByComment(document.get(index))
      ? { path: ['request'], message: strings.cutByComment }
      : findProblem(item, tools, lang);
    if (problem) return refuse(problem.message, offsetOf([index, ...problem.path]));
    const { request, tool, arguments: expected, before }: EvalCase = item;
    const { line } = lineCounter.linePos(offsetOf([index]));
    cases.push({ request, tool, arguments: expected ?? {}, before: before ?? [], line });
  }
  return { ok: true, cases };
}

function findProblem(item: unknown, tools: string[], lang: Lang): Problem | undefined {
  const { eval: strings, nearest, unknownTool } = STRINGS[lang];
  const at = (path: Path, message: string) => ({ path, message });
  if (!isObject(item)) return at([], strings.notCase);
  const unknownKey = Object.keys(item).find((key) => !KEYS.includes(key));
  if (unknownKey !== undefined) return at([unknownKey], strings.unknownKey(unknownKey, KEYS));

  const { request, tool } = item;
  const before = item.before ?? [];
  if (typeof request !== 'string' || !request.trim()) return at(['request'], strings.badRequest);
  if (typeof tool !== 'string' && tool !== null) return at(['tool'], strings.badTool);
  if (!isObject(item.arguments ?? {})) return at(['arguments'], strings.badArguments);
  if (item.arguments && tool === null) return at(['arguments'], strings.argumentsWithoutTool);
  if (!Array.isArray(before) || !before.every((name) => typeof name === 'string')) {
    return at(['before'], strings.badBefore);
  }

  const unknown = [tool ?? [], before].flat().find((name) => !tools.includes(name));
  if (unknown === undefined) return undefined;
  const suggestions = tools.length > 0 ? ` ${nearest(nearestNames(unknown, tools))}` : '';
  const path = unknown === tool ? ['tool'] : ['before', before.indexOf(unknown)];
  return at(path, unknownTool(unknown) + suggestions);
}

/** YAML reads `request: Close issue #12` as "Close issue". A real comment has a space after its `#`. */
function isCutByComment(item: unknown): boolean {
  const request = isMap(item) ? item.get('request', true) : undefined;
  return isScalar(request) && request.type === Scalar.PLAIN && /^\S/.test(request.comment ?? '');
}

function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
