import type { PinState } from '../../discovery/pin-state.js';
import type { ConfiguredServer } from '../../discovery/servers.js';
import type { Lang } from '../../generated/core.js';
import { STRINGS } from '../../locales/index.js';
import { describeTarget } from '../../mcp/secrets/describe.js';
import { escapeText } from '../../text/escape.js';
import { indent, stack } from '../layout.js';
import { renderMessage } from '../messages.js';
import { renderFailure } from '../pin/failure.js';
import { type Paint, paragraph, type Screen } from '../screen.js';

export function renderServers(screen: Screen, pins: PinState[], lang: Lang): string[] {
  const own = STRINGS[lang].servers;
  if (pins.length === 0) return paragraph(screen, own.none);
  const states = [...new Set(pins.map(({ state }) => state))];
  const count = (state: PinState['state']) => pins.filter((pin) => pin.state === state).length;
  return stack(...pins.map((pin) => renderServer(screen, pin, lang)), [
    ...paragraph(
      screen,
      own.tally(
        pins.length,
        states.map((state) => [count(state), own.state[state]]),
      ),
    ),
    ...(count('unpinned') > 0 ? paragraph(screen, own.toPin) : []),
    ...renderUntrusted(screen, pins, lang),
  ]);
}

export function renderUntrusted(
  screen: Screen,
  all: { server: ConfiguredServer }[],
  lang: Lang,
): string[] {
  const count = all.filter(({ server }) => server.skip === 'untrusted').length;
  return count > 0 ? renderMessage(screen, 'note', STRINGS[lang].servers.untrusted(count)) : [];
}

function renderServer(
  screen: Screen,
  { server, state, baseline, failure }: PinState,
  lang: Lang,
): string[] {
  const { colors, strings } = screen;
  const { label, entries, resolved } = server;
  const own = STRINGS[lang].servers;
  const paints: Partial<Record<PinState['state'], Paint>> = {
    pinned: colors.green,
    error: colors.red,
  };
  const facts = [
    baseline && strings.tools(baseline.toolCount),
    baseline?.capturedAt.slice(0, 10),
    resolved.ok && resolved.guard && own.guarded,
  ].filter(Boolean);
  const heading = [
    colors.bold(escapeText(label)),
    (paints[state] ?? colors.yellow)(own.state[state]),
  ];
  const places = entries.map(({ client, file, name, project }) =>
    [client, file, project, name !== label && `"${name}"`].filter(Boolean).join(' · '),
  );
  return [
    [...heading, ...(facts.length > 0 ? [colors.dim(facts.join(' · '))] : [])].join('  '),
    ...(resolved.ok ? paragraph(screen, describeTarget(resolved.target), 2) : []),
    ...places.flatMap((place) => paragraph(screen, place, 2, colors.dim)),
    ...(failure
      ? indent(renderFailure({ ...screen, width: screen.width - 2 }, failure, lang), 2)
      : []),
  ];
}
