import type { ListedBaseline } from '../../baseline/baselines.js';
import { escapeText } from '../../text/escape.js';
import { paragraph, type RenderContext } from '../context.js';
import { serverName } from './check.js';

export function renderBaselines(
  context: RenderContext,
  baselines: ListedBaseline[],
  directory: string,
): string[] {
  const { colors, strings } = context;
  const labels = context.strings.baseline;
  if (baselines.length === 0) return paragraph(context, labels.noBaselines(directory));
  const rows = baselines.flatMap((baseline) => {
    const { serverId, toolCount, serverInfo, eras, capturedAt, format, file } = baseline;
    const facts = [
      strings.tools(toolCount),
      serverName(serverInfo),
      eras.join(' + '),
      capturedAt.slice(0, 10),
      format === 'guardbee' ? `GuardBee: ${file}` : serverId,
    ];
    const pending = baseline.isPending ? `  ${colors.yellow(labels.pending)}` : '';
    return [
      `  ${colors.bold(escapeText(baseline.target))}${pending}`,
      ...paragraph(context, facts.filter(Boolean).join(' · '), 4, colors.dim),
    ];
  });
  return [...paragraph(context, labels.baselinesIn(directory)), ...rows];
}
