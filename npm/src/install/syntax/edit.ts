// Changes an entry's members in a config's text, and leaves every other character as it is.
import { isDeepStrictEqual } from 'node:util';
import { isObject } from '../../mcp/json-text.js';
import type { Fields } from '../../mcp/jsonrpc.js';
import type { Member, Path, Span, Syntax, Table } from './tree.js';

/** The caller must parse the result: a YAML anchor, for one, can make an edit reach further. */
export function editEntry(
  text: string,
  syntax: Syntax,
  path: Path,
  { from, to }: { from: Fields; to: Fields },
): string {
  const editor = new Editor(text, syntax, path);
  const removed = Object.keys(from).filter((key) => !(key in to));
  let previous: string | undefined;
  for (const [key, value] of Object.entries(to)) {
    if (!(key in from)) editor.add(key, value, previous, removed);
    else if (!isDeepStrictEqual(from[key], value)) editor.change(key, from[key], value);
    previous = key;
  }
  for (const key of removed) editor.remove(key);
  return editor.text;
}

class Editor {
  private readonly lineEnd: string;

  constructor(
    public text: string,
    private readonly syntax: Syntax,
    private readonly path: Path,
  ) {
    this.lineEnd = /\r?\n/.exec(text)?.[0] ?? '\n';
  }

  /** After the member `previous`, or else after the first that it replaces. */
  add(key: string, value: unknown, previous?: string, replaced: string[] = []): void {
    const { members, isBlock } = this.table();
    const own = members.filter((member) => member.value);
    const anchor =
      own.find((member) => member.key === previous) ??
      own.find((member) => replaced.includes(member.key)) ??
      own.at(-1);
    if (!anchor) return;
    const member = (anchor.prefix ?? '') + this.writeMember(key, value);
    const at = isBlock ? this.endOfLine(anchor.end) : anchor.end;
    const indent = this.lineBefore(anchor.start).replace(/\S/g, ' ');
    const separator = isBlock ? this.lineEnd + indent : this.commaBefore(anchor);
    this.replace({ start: at, end: at }, separator + member);
  }

  change(key: string, old: unknown, value: unknown): void {
    const member = this.table().members.find((member) => member.key === key);
    if (!member?.value) {
      this.remove(key);
      this.add(key, value);
    } else if (typeof old !== 'object') {
      this.replace(member.value, this.write(value));
    } else if (!this.changeFirstItems(member.value, old, value)) {
      this.replace(member, (member.prefix ?? '') + this.writeMember(key, value));
    }
  }

  remove(key: string): void {
    const count = this.table().members.filter((member) => member.key === key).length;
    for (let done = 0; done < count; done++) {
      const { members, isBlock } = this.table();
      const index = members.findLastIndex((member) => member.key === key);
      const member = members[index];
      if (!member) return;
      const comma = isBlock ? undefined : /^\s*, ?/.exec(this.text.slice(member.end))?.[0];
      this.erase({ start: member.start, end: member.end + (comma?.length ?? 0) });
      const end = members[index - 1]?.end;
      if (!isBlock && !comma && end !== undefined) {
        this.text = this.text.slice(0, end) + this.text.slice(end).replace(/^\s*,/, '');
      }
    }
  }

  /** Keeps the text of the items that both lists end with. Returns false if there are none. */
  private changeFirstItems(list: NonNullable<Member['value']>, old: unknown, value: unknown) {
    if (!Array.isArray(old) || !Array.isArray(value)) return false;
    const limit = Math.min(old.length, value.length);
    let shared = 0;
    while (shared < limit && old.at(-1 - shared) === value.at(-1 - shared)) shared++;
    const [first, kept] = [list.items?.[0], list.items?.[old.length - shared]];
    if (!first || !kept) return false;
    const separator = list.isBlock
      ? this.lineEnd + this.lineBefore(first.start)
      : this.commaBefore(first);
    const added = value.slice(0, -shared).map((item) => this.write(item) + separator);
    this.replace({ start: first.start, end: kept.start }, added.join(''));
    return true;
  }

  private table(): Table {
    return this.syntax.tableAt(this.text, this.path) ?? { members: [], isBlock: false };
  }

  private writeMember(key: string, value: unknown): string {
    return this.syntax.writeKey(key) + this.syntax.assignment + this.write(value);
  }

  /** On one line. All three formats read JSON's strings. */
  private write(value: unknown): string {
    if (Array.isArray(value)) return `[${value.map((item) => this.write(item)).join(', ')}]`;
    if (!isObject(value)) return JSON.stringify(value);
    const members = Object.entries(value).map(([key, item]) => this.writeMember(key, item));
    return `{ ${members.join(', ')} }`;
  }

  /** What puts another member or item beside this one, in the same layout. */
  private commaBefore({ start }: Span): string {
    const before = this.lineBefore(start);
    return before.trim() === '' ? `,${this.lineEnd}${before}` : ', ';
  }

  private lineBefore(offset: number): string {
    return this.text.slice(this.text.lastIndexOf('\n', offset) + 1, offset);
  }

  private endOfLine(offset: number): number {
    return offset + this.text.slice(offset).search(/\r?\n|$/);
  }

  /** With its line, if nothing else is on it. */
  private erase({ start, end }: Span): void {
    const before = this.lineBefore(start);
    const after = /^[ \t]*\r?\n/.exec(this.text.slice(end))?.[0];
    const isAlone = before.trim() === '' && after !== undefined;
    this.replace(
      isAlone ? { start: start - before.length, end: end + after.length } : { start, end },
      '',
    );
  }

  private replace({ start, end }: Span, text: string): void {
    this.text = this.text.slice(0, start) + text + this.text.slice(end);
  }
}
