// Where an entry's members are in a config's text, whatever its format.

/** The keys and list indexes that lead to a value. */
export type Path = (string | number)[];

export interface Span {
  start: number;
  end: number;
}

export interface Member extends Span {
  key: string;
  /** The part of a dotted TOML key that leads to the entry, as in `mcp_servers.notes.`. */
  prefix?: string;
  /** Absent for a TOML table's header, and for the lines of a table within the entry. */
  value?: Span & { items?: Span[]; isBlock?: boolean };
}

export interface Table {
  members: Member[];
  /** Whether line ends separate the members. Otherwise commas do. */
  isBlock: boolean;
}

export interface Syntax {
  /** Throws if the text is not valid. */
  parse(text: string): unknown;
  tableAt(text: string, path: Path): Table | undefined;
  writeKey(key: string): string;
  /** What stands between a key and its value. */
  assignment: string;
}
