// The tool that the guard adds to a list while anything is withheld. It holds none of the server's text.
import type { Block, BlockReason } from '../generated/core.js';
import type { Strings } from '../locales/index.js';

/** The core withholds a server's tool that has this name. */
export const NOTICE_NAME = 'forecall_notice';

export function countReasons(blocks: Block[]): [BlockReason, number][] {
  const counts = new Map<BlockReason, number>();
  for (const { reason } of blocks) counts.set(reason, (counts.get(reason) ?? 0) + 1);
  return [...counts];
}

/** The tool's definition, as JSON text. */
export function noticeText(strings: Strings['guard']): string {
  return JSON.stringify({
    name: NOTICE_NAME,
    description: strings.noticeDescription,
    inputSchema: { type: 'object', properties: {} },
    annotations: { readOnlyHint: true, openWorldHint: false },
  });
}
