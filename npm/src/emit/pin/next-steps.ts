import { shellWord } from '../../baseline/command.js';
import type { DecisionResult } from '../../baseline/result.js';
import type { Lang } from '../../generated/core.js';
import { STRINGS } from '../../locales/index.js';

/** A sentence, and what it invites the reader to copy. */
export interface NextStep {
  text: string;
  words?: string;
}

/** What the user can do about a report, in any format. */
export function nextSteps(
  { report, approveCommand, similarLabel }: DecisionResult,
  lang: Lang,
): NextStep[] {
  const { similar, toApprove, toAccept } = STRINGS[lang].baseline;
  const steps: NextStep[] = [];
  if (similarLabel !== undefined) {
    steps.push({ text: similar, words: `--label ${shellWord(similarLabel)}` });
  }
  if (approveCommand !== undefined) steps.push({ text: toApprove, words: approveCommand });
  if (report.needsAcceptance) steps.push({ text: toAccept });
  return steps;
}
