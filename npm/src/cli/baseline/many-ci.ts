// `check` on many servers in the formats for CI: the verdict, each server, then what is across them.

import type { ServerResult } from '../../discovery/batch.js';
import type { BatchSummary } from '../../discovery/outcome.js';
import { renderAnnotations } from '../../emit/github/annotation.js';
import { LEVELS } from '../../emit/github/check.js';
import { annotateSettings } from '../../emit/github/settings.js';
import { stack } from '../../emit/layout.js';
import { tally } from '../../emit/machine/report.js';
import { fingerprintNote } from '../../emit/markdown/lint.js';
import { settingsMarkdown } from '../../emit/markdown/settings.js';
import { code, prose } from '../../emit/markdown/text.js';
import type { Screen } from '../../emit/screen.js';
import type { CrossFinding } from '../../generated/core.js';
import { STRINGS } from '../../locales/index.js';
import { renderFailureForCi, renderForCi, type View } from './ci.js';

export function renderManyForCi(screen: Screen, outcome: BatchSummary, view: View): string[] {
  const { serverResults, errors, across, verdict } = outcome;
  const sentences = tally(outcome, view.lang);
  const sections = [
    ...errors.map((error) =>
      renderFailureForCi(screen, { ok: false, kind: 'server', error }, view),
    ),
    ...serverResults.map((visit) => renderVisit(screen, visit, view)),
  ];
  if (view.format === 'markdown') {
    const items = across.findings.map(item);
    return stack(
      ['# Forecall', '', `**${prose(sentences.join(' '))}**`],
      settingsMarkdown(screen, across.appliedSettings),
      ...sections,
      items.length > 0 ? [`## ${STRINGS[view.lang].servers.across}`, '', ...items] : [],
    );
  }
  return [
    ...renderAnnotations([
      { level: verdict === 'passed' ? 'notice' : 'error', title: 'forecall', message: sentences },
      ...annotateSettings('forecall', across.appliedSettings),
      ...across.findings.map(({ severity, patternId, message }) => ({
        level: LEVELS[severity],
        title: patternId,
        message,
      })),
    ]),
    ...sections.flat(),
  ];
}

/** Nothing for a skipped server, which the verdict counts. */
function renderVisit(screen: Screen, { server, result }: ServerResult, view: View): string[] {
  if (!result) return [];
  return result.ok
    ? renderForCi(screen, result, view)
    : renderFailureForCi(screen, result, view, server.label);
}

function item({ severity, patternId, message, fingerprint }: CrossFinding): string {
  const note = fingerprintNote(fingerprint ?? undefined);
  return `- **${severity}** ${code(patternId)} ${prose(message)}${note}`;
}
