import { createInterface } from 'node:readline/promises';
import type { Consent } from '../../baseline/result.js';
import { Output } from '../../emit/output.js';
import { renderEvidence } from '../../emit/text/check.js';
import type { Lang, PinReport } from '../../generated/core.js';
import { STRINGS } from '../../locales/index.js';

/** Agrees with `--yes`. Otherwise it asks, if there is a terminal to ask on. */
export function consentFor({ yes, lang }: { yes?: boolean; lang: Lang }) {
  const canAsk = process.stdin.isTTY === true && process.stderr.isTTY === true;
  let hasAsked = false;
  const ask = (report: PinReport) => {
    hasAsked = true;
    return confirm(report, lang);
  };
  const consent: Consent = { yes, confirm: canAsk ? ask : undefined };
  return { consent, hasAsked: () => hasAsked };
}

/** The changes go to stderr with the question, so they are seen even if stdout is redirected. */
async function confirm(report: PinReport, lang: Lang): Promise<boolean> {
  new Output({ lang, verbose: true }).stderr((context) => [...renderEvidence(context, report), '']);

  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => prompt.once('close', () => resolve('')));
  const answer = await Promise.race([
    prompt.question(STRINGS[lang].baseline.question).catch(() => ''),
    closed,
  ]);
  prompt.close();
  return /^y(es)?$/i.test(answer.trim());
}
