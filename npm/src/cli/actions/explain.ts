import { renderUnknownName } from '../../emit/messages.js';
import { renderRule, renderRuleList } from '../../emit/rules.js';
import type { Lang } from '../../generated/core.js';
import { core } from '../../wasm/core.js';
import { ExitCode } from '../exit-code.js';
import { Output } from '../output.js';

export type ExplainFlags = { lang: Lang };

export function explain(code: string | undefined, { lang }: ExplainFlags): ExitCode {
  const output = new Output(lang);
  const rules = core().rules(lang);
  if (code === undefined) {
    output.result((screen) => renderRuleList(screen, rules));
    return ExitCode.passed;
  }

  const rule = rules.find((candidate) => candidate.code === code);
  if (!rule) {
    const names = { typed: code, known: rules.map((known) => known.code) };
    output.remark((screen) => renderUnknownName(screen, screen.strings.unknownRule(code), names));
    return ExitCode.error;
  }
  output.result((screen) => renderRule(screen, rule));
  return ExitCode.passed;
}
