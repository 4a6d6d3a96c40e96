import { findNodeAtLocation, type Node, type ParseError, parse, parseTree } from 'jsonc-parser';
import type { Span, Syntax } from './tree.js';

const OPTIONS = { allowTrailingComma: true };

const spanOf = ({ offset, length }: Node): Span => ({ start: offset, end: offset + length });

export const jsonc: Syntax = {
  assignment: ': ',
  writeKey: (key) => JSON.stringify(key),

  parse(text) {
    const errors: ParseError[] = [];
    const value = parse(text, errors, OPTIONS);
    if (errors.length > 0) throw new SyntaxError('invalid JSON');
    return value;
  },

  tableAt(text, path) {
    const root = parseTree(text, [], OPTIONS);
    const node = root && findNodeAtLocation(root, path);
    if (node?.type !== 'object') return undefined;
    const members = (node.children ?? []).flatMap((property) => {
      const [key, value] = property.children ?? [];
      if (!key || !value) return [];
      const items = value.type === 'array' ? value.children?.map(spanOf) : undefined;
      return { ...spanOf(property), key: key.value, value: { ...spanOf(value), items } };
    });
    return { members, isBlock: false };
  },
};
