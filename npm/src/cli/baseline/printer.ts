import { createInterface } from 'node:readline/promises';
import type { Failed, Result } from '../../baseline/errors.js';
import { type Consent, type DecisionResult, verdictOf } from '../../baseline/result.js';
import { stack } from '../../emit/layout.js';
import { renderMessage } from '../../emit/messages.js';
import { renderFailure } from '../../emit/pin/failure.js';
import { toCheckJson } from '../../emit/pin/json.js';
import { renderConclusion, renderEvidence } from '../../emit/pin/report.js';
import type { Lang, PinReport, PinVerdict } from '../../generated/core.js';
import { describeFailure } from '../../locales/errors.js';
import { STRINGS } from '../../locales/index.js';
import { ExitCode } from '../exit-code.js';
import type { Format } from '../flags.js';
import { reportWarnings } from '../live.js';
import { Output } from '../output.js';
import { renderFailureForCi, renderForCi } from './ci.js';

export const EXIT_CODES: Record<PinVerdict, ExitCode> = {
  passed: ExitCode.passed,
  failed: ExitCode.failed,
  unchecked: ExitCode.error,
};

/** Shows what a pinning command did, in the format that was asked for. */
export class Printer {
  private readonly output: Output;
  private hasShownEvidence = false;

  constructor(private readonly view: { lang: Lang; format?: Format; verbose?: boolean }) {
    this.output = new Output(view.lang);
  }

  /** A question needs a terminal, where a person can see it and answer. */
  consent(yes?: boolean): Consent {
    const canAsk = process.stdin.isTTY === true && process.stderr.isTTY === true;
    return { yes, confirm: canAsk ? this.confirm : undefined };
  }

  /** The changes go where the question does, so they are seen even if stdout is redirected. */
  private readonly confirm = async (report: PinReport): Promise<boolean> => {
    const { lang } = this.view;
    this.output.remark((screen) => [
      ...renderEvidence(screen, report, { lang, verbose: true }),
      '',
    ]);
    this.hasShownEvidence = true;
    const prompt = createInterface({ input: process.stdin, output: process.stderr });
    const closed = new Promise<string>((resolve) => prompt.once('close', () => resolve('')));
    const answer = await Promise.race([
      prompt.question(STRINGS[lang].baseline.question).catch(() => ''),
      closed,
    ]);
    prompt.close();
    return /^y(es)?$/i.test(answer.trim());
  };

  finish(result: Result<DecisionResult>): ExitCode {
    if (!result.ok) return this.fail(result);
    // Only `check` may cut a diff short: what is being pinned is shown whole.
    const { lang, format, verbose = true } = this.view;
    const { report, pendingError } = result;
    reportWarnings(result.warnings, lang);
    if (result.sarif !== undefined) this.output.json(JSON.parse(result.sarif));
    else if (format === 'json') this.output.json(toCheckJson(result));
    else if (format === 'github' || format === 'markdown') {
      const view = { format, lang, verbose };
      this.output.withoutColor().result((screen) => renderForCi(screen, result, view));
    }

    const show = format === 'text' ? 'result' : 'remark';
    this.output[show]((screen) =>
      stack(
        format === 'text' && !this.hasShownEvidence
          ? renderEvidence(screen, report, { lang, verbose })
          : [],
        renderConclusion(screen, result, lang),
      ),
    );
    if (pendingError) this.remark('note', STRINGS[lang].baseline.pendingNotKept(pendingError));
    if (result.needsYes) this.remark('error', STRINGS[lang].baseline.noTerminal);
    return EXIT_CODES[verdictOf(result)];
  }

  /** GuardBee's users read errors on stderr, whatever the format. */
  fail(failure: Failed): ExitCode {
    const { lang, format } = this.view;
    if (format === 'json') this.output.json({ error: describeFailure(failure, lang) });
    else if (format === 'github' || format === 'markdown') {
      this.output.result((screen) => renderFailureForCi(screen, failure, { format, lang }));
    }
    this.output.remark((screen) => renderFailure(screen, failure, lang));
    return ExitCode.error;
  }

  remark(kind: 'error' | 'note', text: string): void {
    this.output.remark((screen) => renderMessage(screen, kind, text));
  }
}
