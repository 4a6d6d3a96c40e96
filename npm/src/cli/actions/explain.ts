import { Output } from '../../emit/output.js';
import { renderUnknownName } from '../../emit/text/messages.js';
import { renderRule, renderRuleList } from '../../emit/text/rules.js';
import type { Lang } from '../../generated/core.js';
import { core } from '../../wasm/core.js';
import { ExitCode } from '../exit-code.js';

export type ExplainFlags = { lang: Lang };

export function explain(code: string | undefined, { lang }: ExplainFlags): ExitCode {
  const output = new Output({ lang });
  const rules = core().rules(lang);
  if (code === undefined) {
    output.stdout((context) => renderRuleList(context, rules));
    return ExitCode.passed;
  }

  const rule = rules.find((candidate) => candidate.code === code);
  if (!rule) {
    const names = { typed: code, known: rules.map((known) => known.code) };
    output.stderr((context) =>
      renderUnknownName(context, context.strings.unknownRule(code), names),
    );
    return ExitCode.error;
  }
  output.stdout((context) => renderRule(context, rule));
  return ExitCode.passed;
}
