import type { Change } from 'forecall/browser';
import type { JSX } from 'preact';
import { RuleLink } from '../rules/context.js';
import { MessageText, splitBefore } from '../ui/message.js';

/** Why a change has its impact. Each finding that it cites gets a paragraph, and a link. */
export function Reason({ change }: { change: Change }): JSX.Element {
  const parts = change.reasonParts ?? [{ kind: 'text', text: change.reason }];
  return (
    <>
      {splitBefore(parts, ({ kind }) => kind === 'rule').map((paragraph) => (
        <p class="reason">
          {paragraph[0].kind === 'rule' && <RuleLink code={paragraph[0].text} />}
          <MessageText parts={paragraph.filter(({ kind }) => kind !== 'rule')} />
        </p>
      ))}
    </>
  );
}
