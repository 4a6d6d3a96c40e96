// Takes valid JSON apart and lays it out as text. `JSON.parse` would round big integers, drop
// duplicate keys and move numeric ones. Nothing here recurses, so no depth is too deep.

const BATCH_PIECES = 4096;

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

const opens = (token: string) => token === '{' || token === '[';
const closes = (token: string) => token === '}' || token === ']';

/** Stops when `visit` returns false. A scanner would decode each string, at many times its size. */
function eachToken(json: string, visit: (token: string, start: number) => unknown): void {
  for (let start = 0, end = 0; start < json.length; start = end) {
    end = tokenEnd(json, start);
    const isSpace = json.charAt(start) <= ' ';
    if (!isSpace && visit(json.slice(start, end), start) === false) return;
  }
}

function tokenEnd(json: string, start: number): number {
  let end = start + 1;
  if (json[start] === '"') {
    while (end < json.length && json[end] !== '"') end += json[end] === '\\' ? 2 : 1;
    return end + 1;
  }
  if (isDelimiter(json.charAt(start))) return end;
  while (!isDelimiter(json.charAt(end))) end++;
  return end;
}

/** Whitespace, punctuation, or the empty string that is past the end. */
function isDelimiter(char: string): boolean {
  return char <= ' ' || char === ',' || char === ':' || opens(char) || closes(char);
}

/** The text of an array's items, or of an object's keys and values in turn. */
export function childrenOf(json: string): string[] {
  const children: string[] = [];
  let depth = 0;
  let childStart = 0;
  eachToken(json, (token, start) => {
    if (depth === 1) childStart = start;
    if (closes(token)) depth--;
    if (opens(token)) depth++;
    else if (depth === 1 && token !== ',' && token !== ':') {
      children.push(json.slice(childStart, start + token.length));
    }
  });
  return children;
}

/** The text of the value at a path of keys. Of duplicate keys the last counts, as in clients. */
export function textAt(json: string, ...path: string[]): string | undefined {
  let text: string | undefined = json;
  for (const key of path) {
    if (!text?.trimStart().startsWith('{')) return undefined;
    const parts: string[] = childrenOf(text);
    const at = parts.findLastIndex((part, index) => index % 2 === 0 && JSON.parse(part) === key);
    text = at < 0 ? undefined : parts[at + 1];
  }
  return text;
}

/**
 * The text of each member of an object, unless peers could disagree on what is under one of the
 * `decisive` keys: some take the first of two equal keys, and Go's take `Name` for `name`.
 */
export function membersOf(json: string, decisive: string[]): Map<string, string> | undefined {
  const parts = json.startsWith('{') ? childrenOf(json) : [];
  const members = new Map<string, string>();
  for (let at = 0; at < parts.length; at += 2) {
    const key: string = JSON.parse(parts[at] ?? '');
    const mimics = (known: string) => known !== key && fold(known) === fold(key);
    if (members.has(key) || decisive.some(mimics)) return undefined;
    members.set(key, parts[at + 1] ?? '');
  }
  return members;
}

const fold = (key: string) => key.toLowerCase().toUpperCase();

/** An escaped surrogate pair, half of one, or any other escape. */
const ESCAPE = /\\(?:ud[89ab][\da-f]{2}\\ud[c-f][\da-f]{2}|u(d[89a-f][\da-f]{2})|.)/gi;
const HALF_TO_PRIVATE_USE = 0xe000 - 0xd800;

/**
 * A server that cuts a text inside an emoji sends half of a surrogate pair, for which the core
 * would refuse its whole list. Each half becomes U+FFFD, as in most clients, and then a private-use
 * character that tells it from every other half.
 */
export function mendSurrogates(json: string): string {
  return json.replace(ESCAPE, (written, half?: string) =>
    half ? String.fromCharCode(0xfffd, Number.parseInt(half, 16) + HALF_TO_PRIVATE_USE) : written,
  );
}

export interface Layout {
  /** Anything nested deeper than this stays on one line. */
  maxDepth: number;
  maxBytes: number;
  /** May replace a string, or a number by a string. What it returns unchanged keeps its spelling. */
  rewrite(value: string): string;
}

/** The same tokens indented by two spaces, or nothing if that takes more than `maxBytes`. */
export function layOut(json: string, { maxDepth, maxBytes, rewrite }: Layout): string | undefined {
  // Millions of `+=` would each keep a node of a rope, so the pieces are joined in batches.
  let text = '';
  let batch: string[] = [];
  let depth = 0;
  let previous = '';
  const newLine = (level: number) => (depth > maxDepth ? '' : `\n${'  '.repeat(level)}`);
  eachToken(json, (token) => {
    if (closes(token)) {
      if (!opens(previous)) batch.push(newLine(depth - 1));
      depth--;
    } else if (opens(previous) || previous === ',') batch.push(newLine(depth));
    else if (previous === ':' && depth <= maxDepth) batch.push(' ');
    if (opens(token)) depth++;
    batch.push(/^["\d]/.test(token) ? rewriteToken(token, rewrite) : token);
    previous = token;
    if (batch.length >= BATCH_PIECES) {
      text += batch.join('');
      batch = [];
    }
    return text.length < maxBytes;
  });
  text += batch.join('');
  return Buffer.byteLength(text) < maxBytes ? `${text}\n` : undefined;
}

function rewriteToken(token: string, rewrite: Layout['rewrite']): string {
  const value: string = token.startsWith('"') ? JSON.parse(token) : token;
  const rewritten = rewrite(value);
  return rewritten === value ? token : JSON.stringify(rewritten);
}
