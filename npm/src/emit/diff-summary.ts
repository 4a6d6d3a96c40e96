// The rows that open a review, for any format.
import type { Diff, SummaryLine, TokenCounts } from '../generated/core.js';
import type { RenderContext } from './context.js';

export interface SummaryRow {
  topic: SummaryLine['topic'] | 'tokens';
  label: string;
  /** Our words. */
  text: string;
  /** The server's words, unescaped. */
  names: string[];
}

export function summaryRows(
  context: RenderContext,
  { summary }: Diff,
  tokens?: TokenCounts | null,
): SummaryRow[] {
  if (summary.length === 0) return [];
  const strings = context.strings.diff;
  const row = (topic: SummaryRow['topic'], text: string, names: string[] = []) => ({
    topic,
    label: strings.topics[topic],
    text,
    names,
  });
  const rows = summary.map(({ topic, reason, items }) => {
    const names = items.map((item) => (item === null ? strings.server : item || strings.unnamed));
    const hasReasons = topic === 'breaking' || topic === 'hints';
    return row(topic, reason ?? (hasReasons ? strings.otherReasons : ''), names);
  });
  return [
    ...(summary[0]?.topic === 'hostile' ? [] : [row('hostile', strings.nothingHostile)]),
    ...rows,
    ...(tokens ? [row('tokens', strings.tokens(tokens.before, tokens.after))] : []),
  ];
}
