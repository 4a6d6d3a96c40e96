import type { DecisionResult } from '../../baseline/result.js';
import type { CatalogFinding, DriftFinding, Lang } from '../../generated/core.js';
import { STRINGS } from '../../locales/index.js';
import { escapeText } from '../../text/escape.js';
import type { DiffView } from '../diff/changes.js';
import { stack } from '../layout.js';
import { nextSteps } from '../pin/next-steps.js';
import { acceptedNotes } from '../pin/report.js';
import type { Screen } from '../screen.js';
import { worstFirst } from '../severity.js';
import { changesMarkdown, verdictMarkdown } from './diff.js';
import { fingerprintNote } from './lint.js';
import { settingsMarkdown } from './settings.js';
import { code, codeBlock, name, prose, remark } from './text.js';

/** How many findings of a kind are shown without `verbose`. */
const MAX_FINDINGS = 25;

export function checkMarkdown(screen: Screen, settled: DecisionResult, view: DiffView): string[] {
  const { report } = settled;
  const { diff, score } = report;
  const { lang, verbose } = view;
  const own = STRINGS[lang].baseline;
  const section = (title: string, items: string[]) => {
    const shown = verbose ? items : items.slice(0, MAX_FINDINGS);
    const rest = items.length - shown.length;
    const more = rest > 0 ? [`- ${screen.strings.andMore(rest)}`] : [];
    return items.length > 0 ? [`### ${title}`, '', ...shown, ...more] : [];
  };
  const notes = [...report.notes, ...acceptedNotes(report, lang)];
  return stack(
    [`## Forecall: ${code(report.target)}`],
    [`**${prose(own.status[report.status])}**`],
    score ? verdictMarkdown(screen, { ...diff, score }, lang) : [],
    settingsMarkdown(screen, report.appliedSettings),
    ...notes.map((note) => remark(screen.strings.note, note)),
    section(
      own.security,
      worstFirst(report.catalogFindings).map(
        (finding) =>
          `${item(finding, lang)} ${prose(finding.message)}${fingerprintNote(finding.fingerprint ?? undefined)}`,
      ),
    ),
    section(
      own.drift,
      worstFirst(report.findings).map((finding) => item(finding, lang)),
    ),
    changesMarkdown(screen, diff, view),
    ...nextSteps(settled, lang).map(({ text, words }) =>
      stack([prose(text)], codeBlock('sh', words ? [escapeText(words)] : [])),
    ),
  );
}

function item(
  { severity, patternId, toolName }: DriftFinding | CatalogFinding,
  lang: Lang,
): string {
  const subject = toolName === null ? STRINGS[lang].baseline.instructions : name(toolName);
  return `- **${severity}** ${code(patternId)} ${subject}`;
}
