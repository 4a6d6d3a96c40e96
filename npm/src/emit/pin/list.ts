import type { ListedBaseline } from '../../baseline/baselines.js';
import type { Lang } from '../../generated/core.js';
import { STRINGS } from '../../locales/index.js';
import { escapeText } from '../../text/escape.js';
import { paragraph, type Screen } from '../screen.js';
import { serverName } from './report.js';

export function renderBaselines(
  screen: Screen,
  baselines: ListedBaseline[],
  { directory, lang }: { directory: string; lang: Lang },
): string[] {
  const { colors, strings } = screen;
  const own = STRINGS[lang].baseline;
  if (baselines.length === 0) return paragraph(screen, own.noBaselines(directory));
  const rows = baselines.flatMap((baseline) => {
    const { serverId, toolCount, serverInfo, eras, capturedAt, format, file } = baseline;
    const facts = [
      strings.tools(toolCount),
      serverName(serverInfo),
      eras.join(' + '),
      capturedAt.slice(0, 10),
      format === 'guardbee' ? `GuardBee: ${file}` : serverId,
    ];
    const pending = baseline.isPending ? `  ${colors.yellow(own.pending)}` : '';
    return [
      `  ${colors.bold(escapeText(baseline.target))}${pending}`,
      ...paragraph(screen, facts.filter(Boolean).join(' · '), 4, colors.dim),
    ];
  });
  return [...paragraph(screen, own.baselinesIn(directory)), ...rows];
}
