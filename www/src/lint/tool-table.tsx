import { COMPONENT_MAXIMA, type ToolScore } from 'forecall/browser';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Source } from '../editor/source.js';
import { useStrings } from '../strings/index.js';
import { Bar, toneOf } from '../ui/bar.js';
import { usePaged } from '../ui/paged.js';
import { PlaceButton } from '../ui/place.js';
import { Section } from '../ui/section.js';
import { Revealed } from '../ui/text.js';
import { COLUMNS, COMPONENTS, matches, nextOrder, type Order, sorted } from './columns.js';
import { bySeverity, FindingList } from './findings.js';

export function ToolTable({ tools, source }: { tools: ToolScore[]; source: Source }): JSX.Element {
  const { table } = useStrings();
  const [filter, setFilter] = useState('');
  const [order, setOrder] = useState<Order>({ column: 'score', direction: 'ascending' });
  const matching = tools.filter((tool) => matches(tool, filter));
  const [shown, more] = usePaged(sorted(matching, order), 12);

  const filterField = (
    <input
      type="search"
      class="field"
      aria-label={table.filter}
      placeholder={table.filter}
      autocomplete="off"
      spellcheck={false}
      value={filter}
      onInput={(event) => setFilter(event.currentTarget.value)}
    />
  );
  return (
    <Section id="tools" title={table.title} aside={filterField}>
      <table class="tools">
        <thead>
          <tr>
            {COLUMNS.map((column) => (
              <th
                scope="col"
                class={`column-${column in COMPONENT_MAXIMA ? 'component' : column}`}
                aria-sort={column === order.column ? order.direction : undefined}
              >
                <button
                  type="button"
                  title={table.hints[column]}
                  onClick={() => setOrder(nextOrder(order, column))}
                >
                  {table.columns[column]}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        {shown.map((tool) => (
          <ToolRows key={tool.pointer} tool={tool} source={source} />
        ))}
      </table>
      {matching.length === 0 && <p class="note">{table.noMatch}</p>}
      {more}
    </Section>
  );
}

function ToolRows({ tool, source }: { tool: ToolScore; source: Source }): JSX.Element {
  const strings = useStrings();
  const [isOpen, setIsOpen] = useState(false);
  const [worst] = tool.issues.toSorted(bySeverity);
  return (
    <tbody>
      <tr>
        <th scope="row" class="column-name">
          <button type="button" aria-expanded={isOpen} onClick={() => setIsOpen(!isOpen)}>
            <Revealed text={tool.name} />
          </button>
        </th>
        <td class={`column-score ${toneOf(tool.score / 100)}`}>{tool.score}</td>
        {COMPONENTS.map((key) => (
          <td class="column-component" title={`${tool.components[key]} / ${COMPONENT_MAXIMA[key]}`}>
            <Bar share={tool.components[key] / COMPONENT_MAXIMA[key]} />
            <span class={isOpen ? 'points' : 'unseen'}>
              {tool.components[key]}/{COMPONENT_MAXIMA[key]}
            </span>
          </td>
        ))}
        <td class="column-tokens">{strings.number(tool.tokens)}</td>
        <td class="column-issues">
          <span class={worst ? `count level-${worst.severity}` : 'count'}>
            {tool.issues.length}
          </span>
        </td>
      </tr>
      {isOpen && (
        <tr class="tool-detail">
          <td colSpan={COLUMNS.length}>
            <p class="places muted">
              <PlaceButton source={source} place={tool} name={strings.showPlace} />
              {strings.table.facts(tool.words, tool.paramCount)}
            </p>
            <FindingList findings={tool.issues} source={source} />
          </td>
        </tr>
      )}
    </tbody>
  );
}
