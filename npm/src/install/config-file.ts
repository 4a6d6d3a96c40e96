// A client's config that is being edited. Nothing is written before `save`.
import { createHash } from 'node:crypto';
import { accessSync, constants, mkdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { dataDirectory } from '../files/data-directory.js';
import { replaceAtomically } from '../files/write.js';
import { isObject } from '../mcp/json-text.js';
import type { Fields } from '../mcp/jsonrpc.js';
import { decodeText } from '../text/decode.js';
import { editEntry } from './syntax/edit.js';
import { jsonc } from './syntax/jsonc.js';
import { toml } from './syntax/toml.js';
import type { Path, Syntax } from './syntax/tree.js';
import { yaml } from './syntax/yaml.js';
import { readUndos, type Undo, writeUndos } from './undo.js';

const SYNTAXES: Record<string, Syntax> = { '.toml': toml, '.yaml': yaml, '.yml': yaml };

/** Zed once nested the command in a table of its own, and Cline can. */
const NESTED = ['command', 'transport'];

export class ConfigFile {
  private readonly bytes: Buffer;
  private readonly syntax: Syntax;
  /** Holds the backups and the undo records, which may have secrets. */
  private readonly folder: string;
  private readonly undos: Map<string, Undo>;
  private text: string;
  private value: unknown;

  constructor(readonly file: string) {
    const digest = createHash('sha256').update(file).digest('hex').slice(0, 16);
    this.folder = join(dataDirectory(), 'backups', digest);
    this.undos = readUndos(this.folder);
    this.bytes = readFileSync(file);
    this.syntax = SYNTAXES[extname(file).toLowerCase()] ?? jsonc;
    this.text = decodeText(this.bytes);
    this.value = this.parse(this.text);
  }

  get isToml(): boolean {
    return this.syntax === toml;
  }

  /** An entry as it is written, before any dialect is read. */
  find(keyPath: Path) {
    const nested = NESTED.find((key) => isObject(valueAt(this.value, [...keyPath, key])));
    const path = nested ? [...keyPath, nested] : keyPath;
    const fields = valueAt(this.value, path);
    return isObject(fields) ? { path, fields } : undefined;
  }

  undoOf(path: Path): Undo | undefined {
    return this.undos.get(JSON.stringify(path));
  }

  /** Edits an entry, and records how to undo that. Returns false if it cannot be edited alone. */
  wrap(path: Path, original: Fields, wrapped: Fields): boolean {
    const before = this.text;
    if (!this.edit(path, original, wrapped)) return false;
    this.undos.set(JSON.stringify(path), { original, wrapped, ...changedPart(before, this.text) });
    return true;
  }

  /** Puts the old text back where it can, so that quotes and layout are as they were. */
  unwrap(path: Path, from: Fields, to: Fields): boolean {
    const { before = '', after } = this.undoOf(path) ?? {};
    const pieces = after ? this.text.split(after) : [];
    const isDone =
      pieces.slice(1).some((_, index) => {
        const [head, tail] = [pieces.slice(0, index + 1), pieces.slice(index + 1)];
        return this.accept(head.join(after) + before + tail.join(after), path, to);
      }) || this.edit(path, from, to);
    if (isDone) this.undos.delete(JSON.stringify(path));
    return isDone;
  }

  /** Edits a guarded entry, and keeps its undo record true. */
  rewrap(path: Path, from: Fields, to: Fields): boolean {
    const undo = this.undoOf(path);
    if (!undo || !isDeepStrictEqual(undo.wrapped, from)) return this.edit(path, from, to);
    const { text, value } = this;
    if (this.unwrap(path, from, undo.original) && this.wrap(path, undo.original, to)) return true;
    this.text = text;
    this.value = value;
    this.undos.set(JSON.stringify(path), undo);
    return false;
  }

  edit(path: Path, from: Fields, to: Fields): boolean {
    return this.accept(editEntry(this.text, this.syntax, path, { from, to }), path, to);
  }

  /** Returns the backup's path, or nothing if the file has changed since it was read. */
  save(): string | undefined {
    const isUnchanged = () => readFileSync(this.file).equals(this.bytes);
    if (!isUnchanged()) return undefined;
    accessSync(this.file, constants.W_OK);
    const time = new Date().toISOString().replaceAll(':', '');
    const backup = join(this.folder, `${time}-${basename(this.file)}`);
    mkdirSync(dirname(backup), { recursive: true, mode: 0o700 });
    replaceAtomically(backup, this.bytes, { mode: 0o600 });
    // The old records stay until the config is written, in case that fails.
    writeUndos(this.folder, new Map([...readUndos(this.folder), ...this.undos]));
    if (!isUnchanged()) return undefined;
    replaceAtomically(this.file, this.encode(), { like: statSync(this.file) });
    writeUndos(this.folder, this.undos);
    return backup;
  }

  /** Takes `text` only if it means what the config did, with `fields` at `path`. */
  private accept(text: string, path: Path, fields: Fields): boolean {
    try {
      const value = this.parse(text);
      if (!isDeepStrictEqual(value, withValue(this.value, path, fields))) return false;
      this.text = text;
      this.value = value;
      return true;
    } catch {
      return false;
    }
  }

  /** As plain JSON values, which an undo record can hold, and in which no alias shares an object. */
  private parse(text: string): unknown {
    const plain = (_: string, value: unknown) => (typeof value === 'bigint' ? `${value}` : value);
    return JSON.parse(JSON.stringify(this.syntax.parse(text) ?? null, plain));
  }

  private encode(): Buffer {
    const encoding = getBOMEncoding(this.bytes);
    if (!encoding) return Buffer.from(this.text);
    const bytes = Buffer.from(`\uFEFF${this.text}`, encoding === 'utf-8' ? 'utf8' : 'utf16le');
    return encoding === 'utf-16be' ? bytes.swap16() : bytes;
  }
}

function valueAt(root: unknown, path: Path): unknown {
  return path.reduce((value, key) => Object(value)[key], root);
}

function withValue(root: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const child = withValue(valueAt(root, [key]), rest, value);
  return Array.isArray(root) ? root.with(Number(key), child) : { ...Object(root), [key]: child };
}

/** The two texts, less what they both start and end with. */
function changedPart(before: string, after: string): Pick<Undo, 'before' | 'after'> {
  const limit = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < limit && before[head] === after[head]) head++;
  while (head + tail < limit && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const part = (text: string) => text.slice(head, text.length - tail);
  return { before: part(before), after: part(after) };
}
