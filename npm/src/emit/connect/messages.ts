import type { Lang } from '../../generated/core.js';
import type { Capture } from '../../mcp/capture.js';
import type { CaptureWarning, ConnectError } from '../../mcp/errors.js';
import { escapeText } from '../../text/escape.js';
import { excerpt, indent, widthOf } from '../layout.js';
import { renderMessage } from '../messages.js';
import { labelled, type Screen } from '../screen.js';
import { en } from './en.js';
import { ja } from './ja.js';

const NAME_WIDTH = 48;

export const CONNECT_STRINGS: Record<Lang, typeof en> = { en, ja };

/** The cause in words, and what to do. It may quote the server, so escape it for display. */
export function describeError(error: ConnectError, lang: Lang): string {
  return CONNECT_STRINGS[lang].failure(error);
}

export function describeWarning(warning: CaptureWarning, lang: Lang): string {
  return CONNECT_STRINGS[lang].warning(warning);
}

export function renderWarning(screen: Screen, warning: CaptureWarning, lang: Lang): string[] {
  const { bold, yellow } = screen.colors;
  const label = CONNECT_STRINGS[lang].warningLabel;
  return labelled(screen, bold(yellow(label)), widthOf(label), describeWarning(warning, lang));
}

export function renderConnectError(screen: Screen, error: ConnectError, lang: Lang): string[] {
  const { dim } = screen.colors;
  const quoted = (['stdout', 'stderr'] as const).flatMap((stream) => {
    const lines = error[stream]?.map((line) => `${dim('│')} ${escapeText(line)}`);
    return lines ? [dim(CONNECT_STRINGS[lang][stream]), ...lines] : [];
  });
  return [...renderMessage(screen, 'error', describeError(error, lang)), ...indent(quoted, 2)];
}

/** One line on a finished dump. `name` serves for a server that does not give its own. */
export function renderSummary(
  { strings, colors }: Screen,
  { server, toolCount, protocolVersion }: Capture,
  { name, file, lang }: { name: string; file?: string; lang: Lang },
): string[] {
  const who = [server.name || name, server.version].filter(Boolean).join(' ');
  const summary = CONNECT_STRINGS[lang].summary(
    colors.bold(strings.tools(toolCount)),
    excerpt(who, NAME_WIDTH),
    protocolVersion,
    file && escapeText(file),
  );
  return [summary];
}
