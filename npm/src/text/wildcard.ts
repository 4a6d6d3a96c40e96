/** `wildcard` matches any text. The pattern may be untrusted, so this never backtracks. */
export function matchesWildcard(pattern: string, text: string, wildcard = '*'): boolean {
  const [first = '', ...middle] = pattern.split(wildcard);
  const last = middle.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let from = first.length;
  for (const part of middle) {
    const at = text.indexOf(part, from);
    if (at < 0) return false;
    from = at + part.length;
  }
  return text.slice(from).endsWith(last);
}
