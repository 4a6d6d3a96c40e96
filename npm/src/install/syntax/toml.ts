// smol-toml keeps no positions, so this finds them in a text that it has accepted.
import { parse } from 'smol-toml';
import type { Member, Path, Span, Syntax, Table } from './tree.js';

const BASIC = String.raw`"""(?:\\[^]|[^\\])*?"{3,5}|"(?:\\.|[^"\\])*"`;
const LITERAL = "'''[^]*?'{3,5}|'[^']*'";
const TOKEN = new RegExp(String.raw`#.*|${BASIC}|${LITERAL}|[[\]{}=,.\n]|[^\s[\]{}=,.#"']+`, 'g');

type Token = Span & { text: string };

export const toml: Syntax = {
  assignment: ' = ',
  writeKey: (key) => (/^[\w-]+$/.test(key) ? key : JSON.stringify(key)),
  parse: (text) => parse(text, { integersAsBigInt: 'asNeeded' }),
  tableAt: (text, path) => new TableFinder(text, path).find(),
};

class TableFinder {
  private readonly table: Table = { members: [], isBlock: true };
  private readonly tokens: Token[];
  private at = 0;

  constructor(
    private readonly text: string,
    private readonly wanted: Path,
  ) {
    this.tokens = [...text.matchAll(TOKEN)]
      .filter(([token]) => !token.startsWith('#'))
      .map(({ 0: token, index }) => ({ text: token, start: index, end: index + token.length }));
  }

  find(): Table {
    let section: string[] = [];
    while (this.skip('\n')) {
      if (this.next?.text === '[') section = this.header();
      else this.pair(section, true);
    }
    return this.table;
  }

  private get next(): Token | undefined {
    return this.tokens[this.at];
  }

  /** Returns whether any token is left. */
  private skip(...texts: string[]): boolean {
    while (this.next && texts.includes(this.next.text)) this.at++;
    return this.next !== undefined;
  }

  private takeUntil(...texts: string[]): Token[] {
    const from = this.at;
    while (this.next && !texts.includes(this.next.text)) this.at++;
    return this.tokens.slice(from, this.at);
  }

  private spanFrom(index: number): Span {
    return { start: this.tokens[index]?.start ?? 0, end: this.tokens[this.at - 1]?.end ?? 0 };
  }

  private header(): string[] {
    const from = this.at;
    const path = keyParts(this.takeUntil('\n')).map(nameOf);
    const key = this.memberKey(path);
    if (key !== undefined) this.table.members.push({ key, ...this.spanFrom(from) });
    return path;
  }

  private pair(parent: string[], isBlock: boolean): void {
    const from = this.at;
    const parts = keyParts(this.takeUntil('='));
    const path = [...parent, ...parts.map(nameOf)];
    this.at++;
    const value = this.value(path);
    const key = this.memberKey(path);
    const span = this.spanFrom(from);
    if (key === undefined) return;
    if (path.length === this.wanted.length + 1) {
      const prefix = this.text.slice(span.start, parts.at(-1)?.start);
      this.table.members.push({ key, ...span, prefix, value });
      this.table.isBlock = isBlock;
    } else if (isBlock || parent.length <= this.wanted.length) {
      this.table.members.push({ key, ...span });
    }
  }

  private value(path: string[]): NonNullable<Member['value']> {
    const from = this.at;
    const opening = this.next?.text;
    if (opening !== '[' && opening !== '{') {
      this.takeUntil(',', ']', '}', '\n');
      return this.spanFrom(from);
    }
    const items: Span[] = [];
    this.at++;
    while (this.skip(',', '\n') && this.next?.text !== (opening === '[' ? ']' : '}')) {
      if (opening === '[') items.push(this.value([...path, String(items.length)]));
      else this.pair(path, false);
    }
    this.at++;
    return { ...this.spanFrom(from), items };
  }

  /** The member of the wanted table that `path` leads into, if any. */
  private memberKey(path: string[]): string | undefined {
    const isInside = this.wanted.every((key, index) => key === path[index]);
    return isInside ? path[this.wanted.length] : undefined;
  }
}

const keyParts = (tokens: Token[]) => tokens.filter(({ text }) => !/^[.[\]]$/.test(text));

function nameOf({ text }: Token): string {
  return /^["']/.test(text) ? String(parse(`key = ${text}`).key) : text;
}
