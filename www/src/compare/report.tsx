import type { Change, DiffReport } from 'forecall/browser';
import type { JSX } from 'preact';
import { useStrings } from '../strings/index.js';
import { Badge } from '../ui/badge.js';
import { usePaged } from '../ui/paged.js';
import { Section } from '../ui/section.js';
import { EscapedText, Prose } from '../ui/text.js';
import { Reason } from './reason.js';
import { Words } from './words.js';

/** One edit, at every place where it was made. */
type Group = [Change, ...Change[]];

export function DiffView({ report }: { report: DiffReport }): JSX.Element {
  const { compare, levels, tally } = useStrings();
  const { impact, changes, score } = report;
  const groups = report.groups.map((group) => group.map((index) => changes[index]) as Group);
  const [shown, more] = usePaged(groups, 40);
  const counts = [...Map.groupBy(changes, (change) => change.impact)].map(([level, { length }]) =>
    tally(levels[level], length),
  );
  const isPartial = impact === 'none' && report.unpinnedFields.length > 0;
  const { word, meaning } = isPartial
    ? compare.partlyCompared
    : { word: levels[impact], meaning: compare.meanings[impact] };
  return (
    <>
      <div class={`verdict level-${isPartial ? 'unknown' : impact}`}>
        <div>
          <h2 class="question">{compare.verdict}</h2>
          <p class="verdict-word">{word}</p>
          <p class="muted">{meaning}</p>
        </div>
        <div>
          <h2 class="question">{compare.score}</h2>
          <p class="verdict-scores">
            {score.before.toFixed(1)} → {score.after.toFixed(1)}
          </p>
        </div>
      </div>
      {report.notes.map(({ input, message }) => (
        <p class="notice">
          <Prose text={`${compare.inputs[input]}: ${message}`} />
        </p>
      ))}
      {changes.length > 0 && (
        <Section id="changes" title={compare.title} aside={counts.join(' · ')}>
          <ul class="entries">
            {shown.map((group) => (
              <Edit group={group} />
            ))}
          </ul>
          {more}
        </Section>
      )}
    </>
  );
}

function Edit({ group }: { group: Group }): JSX.Element {
  const [{ impact }] = group;
  // The unchanged text around the edit may differ from place to place.
  const variants = Map.groupBy(group, ({ words }) => JSON.stringify(words));
  const [shown, more] = usePaged([...variants.values()] as Group[], 1);
  return (
    <li class={`entry level-${impact}`}>
      <Badge level={impact} />
      <div>
        <Reason change={group[0]} />
        {shown.map((variant) => (
          <Variant group={variant} />
        ))}
        {more}
      </div>
    </li>
  );
}

function Variant({ group }: { group: Group }): JSX.Element {
  const { compare } = useStrings();
  const [{ words }] = group;
  const [places, more] = usePaged(group, 2);
  return (
    <div class="change">
      {places.map(({ tool, item, pointer }) => (
        <p class="change-place">
          <b>
            <EscapedText
              text={
                item ? `${item.kind} ${item.name}` : (tool ?? compare.server) || compare.unnamed
              }
            />
          </b>{' '}
          <EscapedText text={pointer} />
        </p>
      ))}
      {more}
      {words.length > 0 && <Words spans={words} />}
    </div>
  );
}
