import type { ListedBaseline } from '../../baseline/baselines.js';
import type { PinState } from '../../discovery/pin-state.js';
import type { ConfiguredServer } from '../../discovery/servers.js';
import { describeTarget } from '../../mcp/secrets/describe.js';
import { escapeText } from '../../text/escape.js';
import { type Paint, paragraph, type RenderContext } from '../context.js';
import { indent, stack } from '../layout.js';
import { renderFailure, renderMessage } from './messages.js';

export function renderServers(context: RenderContext, pins: PinState[]): string[] {
  const labels = context.strings.servers;
  if (pins.length === 0) return paragraph(context, labels.none);
  const states = [...new Set(pins.map(({ state }) => state))];
  const count = (state: PinState['state']) => pins.filter((pin) => pin.state === state).length;
  return stack(...pins.map((pin) => renderServer(context, pin)), [
    ...paragraph(
      context,
      labels.tally(
        pins.length,
        states.map((state) => [count(state), labels.state[state]]),
      ),
    ),
    ...(count('unpinned') > 0 ? paragraph(context, labels.toPin) : []),
    ...renderUntrusted(context, pins),
  ]);
}

export function renderUnusedPins(context: RenderContext, unused: ListedBaseline[]): string[] {
  if (unused.length === 0) return [];
  const { colors, strings } = context;
  const rows = unused.map(({ target, toolCount, capturedAt }) => {
    const facts = escapeText(`${strings.tools(toolCount)} · ${capturedAt.slice(0, 10)}`);
    return `  ${escapeText(target)}  ${colors.dim(facts)}`;
  });
  return [
    colors.bold(strings.baseline.unused),
    ...rows,
    ...paragraph(context, strings.baseline.toForget),
  ];
}

export function renderUntrusted(
  context: RenderContext,
  all: { server: ConfiguredServer }[],
): string[] {
  const count = all.filter(({ server }) => server.skip === 'untrusted').length;
  return count > 0 ? renderMessage(context, 'note', context.strings.servers.untrusted(count)) : [];
}

function renderServer(
  context: RenderContext,
  { server, state, baseline, failure }: PinState,
): string[] {
  const { colors, strings } = context;
  const { label, entries, resolved } = server;
  const labels = context.strings.servers;
  const paints: Partial<Record<PinState['state'], Paint>> = {
    pinned: colors.green,
    error: colors.red,
  };
  const facts = [
    baseline && strings.tools(baseline.toolCount),
    baseline?.capturedAt.slice(0, 10),
    resolved.ok && resolved.guard && labels.guarded,
  ].filter(Boolean);
  const heading = [
    colors.bold(escapeText(label)),
    (paints[state] ?? colors.yellow)(labels.state[state]),
  ];
  const places = entries.map(({ client, file, name, project }) =>
    [client, file, project, name !== label && `"${name}"`].filter(Boolean).join(' · '),
  );
  return [
    [...heading, ...(facts.length > 0 ? [colors.dim(facts.join(' · '))] : [])].join('  '),
    ...(resolved.ok ? paragraph(context, describeTarget(resolved.target), 2) : []),
    ...places.flatMap((place) => paragraph(context, place, 2, colors.dim)),
    ...(failure ? indent(renderFailure({ ...context, width: context.width - 2 }, failure), 2) : []),
  ];
}
