// Takes apart and indents JSON as text, because `JSON.parse` would round big integers, drop duplicate
// keys and reorder numeric ones. The input must be valid JSON. Any depth of nesting is fine.

const BATCH_PIECES = 4096;

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A member of an object. */
export interface Member {
  key: string;
  /** The exact text of its value. */
  text: string;
  /** The value's own members, if it is an object within the depth that was scanned. */
  members: Member[];
}

/** An object's members, duplicates included, to `depth` levels in one pass. Other values have none. */
export function scanMembers(json: string, depth = 1): Member[] {
  return scanValue(json, skipSeparators(json, 0), depth).members;
}

/** The exact text of each item of an array. Other values have none. */
export function scanItems(json: string): string[] {
  const items: string[] = [];
  const start = skipSeparators(json, 0);
  if (json[start] !== '[') return items;
  for (let at = skipSeparators(json, start + 1); at < json.length && json[at] !== ']'; ) {
    const end = valueEnd(json, at);
    items.push(json.slice(at, end));
    at = skipSeparators(json, end);
  }
  return items;
}

/** The text of the value at a path of keys. Of duplicate keys the last counts, as in clients. */
export function textAt(members: Member[], ...path: string[]): string | undefined {
  const [first, ...rest] = path;
  const member = members.findLast(({ key }) => key === first);
  return member && rest.length > 0 ? textAt(member.members, ...rest) : member?.text;
}

/**
 * The text of each member by its key, or `undefined` if JSON parsers could disagree on them: some
 * take the first of two equal keys, and Go's takes `Name` for `name`. Case is checked only against
 * `knownKeys`.
 */
export function unambiguousMembers(
  members: Member[],
  knownKeys: string[],
): Map<string, string> | undefined {
  const texts = new Map<string, string>();
  for (const { key, text } of members) {
    const differsInCase = (known: string) => known !== key && foldCase(known) === foldCase(key);
    if (texts.has(key) || knownKeys.some(differsInCase)) return undefined;
    texts.set(key, text);
  }
  return texts;
}

/** An object from the text of its members. */
export function objectText(members: Iterable<[string, string]>): string {
  return `{${Array.from(members, ([key, text]) => `${JSON.stringify(key)}:${text}`).join(',')}}`;
}

const foldCase = (key: string) => key.toLowerCase().toUpperCase();

function scanValue(json: string, start: number, depth: number): { members: Member[]; end: number } {
  const members: Member[] = [];
  if (depth === 0 || json[start] !== '{') return { members, end: valueEnd(json, start) };
  let at = skipSeparators(json, start + 1);
  while (json[at] === '"') {
    const keyEnd = stringEnd(json, at);
    const valueStart = skipSeparators(json, keyEnd);
    const value = scanValue(json, valueStart, depth - 1);
    const key: string = JSON.parse(json.slice(at, keyEnd));
    members.push({ key, text: json.slice(valueStart, value.end), members: value.members });
    at = skipSeparators(json, value.end);
  }
  return { members, end: at + 1 };
}

function valueEnd(json: string, start: number): number {
  let depth = 0;
  let at = start;
  do {
    const char = json.charAt(at);
    if (opens(char)) depth++;
    else if (closes(char)) depth--;
    at = tokenEnd(json, at);
  } while (depth > 0 && at < json.length);
  return at;
}

/** A token is a string, a number, a literal, or one character of punctuation or white space. */
function tokenEnd(json: string, start: number): number {
  if (json[start] === '"') return stringEnd(json, start);
  let end = start + 1;
  if (isDelimiter(json.charAt(start))) return end;
  while (!isDelimiter(json.charAt(end))) end++;
  return end;
}

function stringEnd(json: string, start: number): number {
  for (let at = json.indexOf('"', start + 1); at >= 0; at = json.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (json[at - backslashes - 1] === '\\') backslashes++;
    if (backslashes % 2 === 0) return at + 1;
  }
  return json.length;
}

function skipSeparators(json: string, start: number): number {
  let at = start;
  while (at < json.length && isSeparator(json.charAt(at))) at++;
  return at;
}

const opens = (token: string) => token === '{' || token === '[';
const closes = (token: string) => token === '}' || token === ']';
/** White space, a comma, a colon, or the empty string that `charAt` gives past the end. */
const isSeparator = (char: string) => char <= ' ' || char === ',' || char === ':';
const isDelimiter = (char: string) => isSeparator(char) || opens(char) || closes(char);

/** Visits every token but white space, until `visit` returns false. */
function eachToken(json: string, visit: (token: string) => boolean): void {
  for (let start = 0, end = 0; start < json.length; start = end) {
    end = tokenEnd(json, start);
    if (json.charAt(start) > ' ' && !visit(json.slice(start, end))) return;
  }
}

export interface IndentOptions {
  /** Anything nested deeper than this stays on one line. */
  maxDepth: number;
  maxBytes: number;
  /** Maps each string and number. One that it returns unchanged keeps its exact text. */
  rewrite(value: string): string;
}

/** The same tokens indented by two spaces, or `undefined` if that takes more than `maxBytes`. */
export function indent(
  json: string,
  { maxDepth, maxBytes, rewrite }: IndentOptions,
): string | undefined {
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

function rewriteToken(token: string, rewrite: IndentOptions['rewrite']): string {
  const value: string = token.startsWith('"') ? JSON.parse(token) : token;
  const rewritten = rewrite(value);
  return rewritten === value ? token : JSON.stringify(rewritten);
}
