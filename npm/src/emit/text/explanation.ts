import type { ScoreExplanation } from '../../generated/core.js';
import { labelled, paragraph, type RenderContext } from '../context.js';
import { alignRight, excerpt, stack } from '../layout.js';

const MARGIN = 13;

/** What each sentence and parameter of a tool earned, and the edit that would gain most. */
export function renderExplanation(context: RenderContext, explanation: ScoreExplanation): string[] {
  const { colors, strings } = context;
  const { base, sentences, unlistedSentences, unlistedPoints, deduction, parameters, bestEdit } =
    explanation;
  const words = strings.explanation;
  const row = (figure: string, text: string, note?: string) => [
    ...labelled(context, `${colors.bold(alignRight(figure, MARGIN - 2))}  `, MARGIN, text),
    ...(note ? paragraph(context, note, MARGIN, colors.dim) : []),
  ];
  const quoted = (text: string) => excerpt(text.replace(/\s+/g, ' '), context.width - MARGIN);

  const sources = [
    colors.bold(words.sources),
    ...row(String(base), words.base),
    ...sentences.flatMap(({ text, points, components, reason }) =>
      row(
        signed(points),
        quoted(text),
        reason ?? components.map((key) => strings.components[key]).join(', '),
      ),
    ),
    ...(unlistedSentences > 0 ? row(signed(unlistedPoints), words.more(unlistedSentences)) : []),
    ...(deduction > 0 ? row(signed(-deduction), words.contradictions) : []),
  ];
  const shares = parameters.flatMap(({ path, points, maxPoints, reason }) =>
    row(`${points}/${maxPoints}`, quoted(path), reason),
  );
  return stack(
    sources,
    shares.length > 0 ? [colors.bold(words.parameters), ...shares] : [],
    bestEdit
      ? [colors.bold(words.bestEdit), ...row(`≤ ${signed(bestEdit.gain)}`, bestEdit.message.text)]
      : [],
  );
}

function signed(points: number): string {
  return points > 0 ? `+${points}` : String(points);
}
