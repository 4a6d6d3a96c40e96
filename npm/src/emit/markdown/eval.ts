import type { Evaluation } from '../../eval/result.js';
import type { RenderContext } from '../context.js';
import { evalSentences } from '../eval-summary.js';
import { stack } from '../layout.js';
import { callout, code, name, prose } from './syntax.js';

export function evalMarkdown(context: RenderContext, result: Evaluation): string[] {
  const { strings } = context;
  const { report, summary } = result;
  const failures = report.cases.flatMap(({ request, tool, message }) =>
    message ? `- ${code(request)} → ${name(tool ?? strings.eval.noTool)}: ${prose(message)}` : [],
  );
  return stack(
    [`### forecall eval: ${name(result.name)}`],
    summary?.error ? callout(strings.error, summary.error.message) : [],
    [prose(evalSentences(context, result).join(' '))],
    failures,
  );
}
