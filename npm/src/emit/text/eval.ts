import type { Evaluation } from '../../eval/result.js';
import type { EvalCaseResult } from '../../generated/core.js';
import { labelled, paragraph, type RenderContext } from '../context.js';
import { evalSentences } from '../eval-summary.js';
import { stack } from '../layout.js';

/** The cases that failed, or with `--verbose` all of them, and then the summary. */
export function renderEval(context: RenderContext, result: Evaluation): string[] {
  const shown = result.report.cases.filter(({ passed }) => context.verbose || passed === false);
  return stack(
    shown.flatMap((each) => renderCase(context, each)),
    evalSentences(context, result).flatMap((sentence) => paragraph(context, sentence)),
  );
}

function renderCase(context: RenderContext, each: EvalCaseResult): string[] {
  const { request, tool, passed, message } = each;
  const { dim, green, red } = context.colors;
  const mark = passed === null ? dim('-') : passed ? green('✓') : red('✗');
  return [
    ...labelled(context, `${mark} `, 2, `${request} → ${tool ?? context.strings.eval.noTool}`),
    ...(message ? paragraph(context, message, 4) : []),
  ];
}
