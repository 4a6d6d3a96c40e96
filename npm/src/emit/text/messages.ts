import type { Failed } from '../../baseline/errors.js';
import type { InputError } from '../../files/input.js';
import type { AppliedSettings } from '../../generated/core.js';
import type { Capture } from '../../mcp/capture.js';
import type { CaptureWarning, ConnectError } from '../../mcp/errors.js';
import { escapeText } from '../../text/escape.js';
import { nearestNames } from '../../text/nearest.js';
import { labelled, location, paragraph, type RenderContext } from '../context.js';
import { errorLocations } from '../error-locations.js';
import { excerpt, indent, widthOf } from '../layout.js';

/** Enough of a name to recognise it by. */
const NAME_WIDTH = 64;
const SERVER_NAME_WIDTH = 48;

/** A message with a label, such as `note: ...`. */
export function renderMessage(
  context: RenderContext,
  kind: 'error' | 'failed' | 'note',
  text: string,
): string[] {
  const { colors, strings } = context;
  const label = `${strings[kind]}: `;
  const paint = kind === 'note' ? colors.yellow : colors.red;
  return labelled(context, colors.bold(paint(label)), widthOf(label), text);
}

export function renderInputError(
  context: RenderContext,
  error: InputError,
  file: string,
): string[] {
  const places = errorLocations(context, error).map(
    (place) => `${context.colors.dim(location(file, place))}  ${escapeText(place.text)}`,
  );
  return [
    ...renderMessage(context, 'error', error.message),
    ...indent(places.length > 0 ? places : [context.colors.dim(location(file, error))], 2),
  ];
}

/** Says that a name is unknown, and offers the known names nearest to it. */
export function renderUnknownName(
  context: RenderContext,
  message: string,
  { typed, known }: { typed: string; known: string[] },
): string[] {
  const nearest = nearestNames(typed, known).map((name) => excerpt(name, NAME_WIDTH));
  return [
    ...renderMessage(context, 'error', message),
    ...(nearest.length > 0 ? paragraph(context, context.strings.nearest(nearest), 2) : []),
  ];
}

/** How the settings changed a result, or nothing if they did not. */
export function renderSettings(context: RenderContext, applied?: AppliedSettings): string[] {
  if (!applied) return [];
  const { yellow, dim } = context.colors;
  return paragraph(context, applied.message, 0, applied.affectsSecurity ? yellow : dim);
}

export function renderWarning(context: RenderContext, warning: CaptureWarning): string[] {
  const { bold, yellow } = context.colors;
  const label = context.strings.connect.warningLabel;
  return labelled(
    context,
    bold(yellow(label)),
    widthOf(label),
    context.strings.connect.warning(warning),
  );
}

export function renderConnectError(context: RenderContext, error: ConnectError): string[] {
  const { dim } = context.colors;
  const quoted = (['stdout', 'stderr'] as const).flatMap((stream) => {
    const lines = error[stream]?.map((line) => `${dim('│')} ${escapeText(line)}`);
    return lines ? [dim(context.strings.connect[stream]), ...lines] : [];
  });
  return [
    ...renderMessage(context, 'error', context.strings.connect.failure(error)),
    ...indent(quoted, 2),
  ];
}

/** One line about a finished dump. `name` is shown if the server gives none. */
export function renderDumpSummary(
  { strings, colors }: RenderContext,
  { server, toolCount, protocolVersion }: Capture,
  { name, file }: { name: string; file?: string },
): string[] {
  const who = [server.name || name, server.version].filter(Boolean).join(' ');
  const summary = strings.connect.summary(
    colors.bold(strings.tools(toolCount)),
    excerpt(who, SERVER_NAME_WIDTH),
    protocolVersion,
    file && escapeText(file),
  );
  return [summary];
}

export function renderFailure(context: RenderContext, failure: Failed): string[] {
  switch (failure.kind) {
    case 'server':
      return renderConnectError(context, failure.error);
    case 'file':
      return renderInputError(context, failure.error, failure.file);
    case 'store':
      return renderMessage(context, 'error', context.strings.baseline.failure(failure.error));
  }
}
