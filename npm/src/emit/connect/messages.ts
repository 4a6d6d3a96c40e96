import type { Lang } from '../../generated/core.js';
import { describeError, describeWarning } from '../../locales/errors.js';
import { STRINGS } from '../../locales/index.js';
import type { Capture } from '../../mcp/capture.js';
import type { CaptureWarning, ConnectError } from '../../mcp/errors.js';
import { escapeText } from '../../text/escape.js';
import { excerpt, indent, widthOf } from '../layout.js';
import { renderMessage } from '../messages.js';
import { labelled, type Screen } from '../screen.js';

const NAME_WIDTH = 48;

export function renderWarning(screen: Screen, warning: CaptureWarning, lang: Lang): string[] {
  const { bold, yellow } = screen.colors;
  const label = STRINGS[lang].connect.warningLabel;
  return labelled(screen, bold(yellow(label)), widthOf(label), describeWarning(warning, lang));
}

export function renderConnectError(screen: Screen, error: ConnectError, lang: Lang): string[] {
  const { dim } = screen.colors;
  const quoted = (['stdout', 'stderr'] as const).flatMap((stream) => {
    const lines = error[stream]?.map((line) => `${dim('│')} ${escapeText(line)}`);
    return lines ? [dim(STRINGS[lang].connect[stream]), ...lines] : [];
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
  const summary = STRINGS[lang].connect.summary(
    colors.bold(strings.tools(toolCount)),
    excerpt(who, NAME_WIDTH),
    protocolVersion,
    file && escapeText(file),
  );
  return [summary];
}
