import type { Consent } from '../../baseline/result.js';
import { Output } from '../../emit/output.js';
import { renderEvidence } from '../../emit/text/check.js';
import type { Lang, PinReport } from '../../generated/core.js';
import { STRINGS } from '../../locales/index.js';
import { ask, canAsk } from '../ask.js';

/** Agrees with `--yes`. Otherwise it asks, if there is a terminal to ask on. */
export function consentFor({ yes, lang }: { yes?: boolean; lang: Lang }) {
  let hasAsked = false;
  const review = (report: PinReport) => {
    hasAsked = true;
    return confirm(report, lang);
  };
  const consent: Consent = { yes, confirm: canAsk() ? review : undefined };
  return { consent, hasAsked: () => hasAsked };
}

/** The changes go to stderr with the question, so they are seen even if stdout is redirected. */
async function confirm(report: PinReport, lang: Lang): Promise<boolean> {
  new Output({ lang, verbose: true }).stderr((context) => [...renderEvidence(context, report), '']);
  return ask(STRINGS[lang].baseline.question);
}
