import { isCollection, isMap, isNode, isScalar, isSeq, parse, parseDocument } from 'yaml';
import type { Span, Syntax } from './tree.js';

export const yaml: Syntax = {
  assignment: ': ',
  writeKey: (key) => (/^[a-z_]\w*$/i.test(key) ? key : JSON.stringify(key)),
  // A warning would quote the config.
  parse: (text) => parse(text, { merge: true, logLevel: 'error' }),

  tableAt(text, path) {
    const node = parseDocument(text).getIn(path, true);
    if (!isMap(node)) return undefined;
    const members = node.items.flatMap(({ key, value }) => {
      if (!isScalar(key)) return [];
      const span = spanOf(value, text);
      const list = isSeq(value) && {
        items: value.items.map((item) => spanOf(item, text)),
        isBlock: !value.flow,
      };
      const { start } = spanOf(key, text);
      return { key: String(key.value), start, end: span.end, value: { ...span, ...list } };
    });
    return { members, isBlock: !node.flow };
  },
};

/** Without the comment and the line end that follow a block. */
function spanOf(node: unknown, text: string): Span {
  const [start = 0, end = 0] = (isNode(node) && node.range) || [];
  if (!isCollection(node) || node.flow) {
    return { start, end: start + text.slice(start, end).trimEnd().length };
  }
  const last = isMap(node) ? node.items.at(-1)?.value : node.items.at(-1);
  return { start, end: spanOf(last, text).end };
}
