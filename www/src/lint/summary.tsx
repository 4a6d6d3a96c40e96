import type { Diagnostic, LintReport, ToolScore } from 'forecall/browser';
import type { JSX } from 'preact';
import { useStrings } from '../strings/index.js';
import { toneOf } from '../ui/bar.js';
import { goToSection } from '../ui/section.js';

const BINS = 50;
const TICKS = [0, 20, 40, 60, 80, 100];

interface Props {
  report: LintReport;
  security: Diagnostic[];
}

/** The three questions, each with its answer. */
export function Summary({ report, security }: Props): JSX.Element {
  const { summary } = useStrings();
  const { matrix, scoreAvg, toolCount } = report;
  const troubled = matrix.filter(({ loads, rejected }) => !loads || rejected > 0).length;
  const isSerious = security.some(({ level }) => level === 'error');
  const isUnread = report.notices.some(({ code }) => code === 'unread_language');
  const withoutFindings = isUnread ? summary.notRead : summary.noSign;
  return (
    <div class="summary">
      <div class="summary-score">
        <h2 class="question">{summary.understand}</h2>
        <p class="score">
          <strong>{toolCount > 0 ? scoreAvg.toFixed(1) : '–'}</strong> / 100
        </p>
        <p class="muted">{summary.size(toolCount, report.tokens)}</p>
      </div>
      <Histogram tools={report.tools} average={scoreAvg} />
      <Answer
        question={summary.trick}
        answer={security.length > 0 ? summary.suspect(security.length) : withoutFindings}
        tone={security.length === 0 && !isUnread ? 'good' : isSerious ? 'bad' : 'fair'}
        section={security.length > 0 ? 'security' : undefined}
      />
      <Answer
        question={summary.load}
        answer={
          troubled > 0 ? summary.troubled(troubled, matrix.length) : summary.loads(matrix.length)
        }
        tone={troubled > 0 ? 'bad' : 'good'}
        section="clients"
      />
    </div>
  );
}

interface AnswerProps {
  question: string;
  answer: string;
  tone: 'good' | 'fair' | 'bad';
  section?: string;
}

function Answer({ question, answer, tone, section }: AnswerProps): JSX.Element {
  return (
    <div class={`answer tone-${tone}`}>
      <h2 class="question">{question}</h2>
      {section ? (
        <button type="button" class="answer-text" onClick={() => goToSection(section)}>
          {answer}
        </button>
      ) : (
        <p class="answer-text">{answer}</p>
      )}
    </div>
  );
}

/** The tools' scores, with a marker at their average. */
function Histogram({ tools, average }: { tools: ToolScore[]; average: number }): JSX.Element {
  const { summary } = useStrings();
  const bins = Map.groupBy(tools, ({ score }) =>
    Math.min(Math.floor((score * BINS) / 100), BINS - 1),
  );
  const tallest = Math.max(2, ...Array.from(bins.values(), (bin) => bin.length));
  return (
    <div class="spread" role="img" aria-label={summary.spread} title={summary.spread}>
      <div class="spread-bins">
        {Array.from({ length: BINS }, (_, index) => (
          <span
            class={bins.has(index) ? toneOf(index / BINS) : undefined}
            style={{ '--share': (bins.get(index)?.length ?? 0) / tallest }}
          />
        ))}
      </div>
      <div class="spread-scale">
        {TICKS.map((tick) => (
          <span style={{ left: `${tick}%` }}>{tick}</span>
        ))}
      </div>
      {tools.length > 0 && (
        <span class="spread-needle" style={{ left: `${average}%` }}>
          <span>{summary.average}</span>
        </span>
      )}
    </div>
  );
}
