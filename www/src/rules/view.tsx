import type { JSX } from 'preact';
import { useStrings } from '../strings/index.js';
import { Alert } from '../ui/alert.js';
import { Badge } from '../ui/badge.js';
import { Section } from '../ui/section.js';
import { Prose } from '../ui/text.js';
import { RuleLink, useRules } from './context.js';

export function RulesView(): JSX.Element {
  const strings = useStrings();
  const { pages, failure } = useRules();
  return (
    <div class="sheet rules">
      <h1 class="headline">{strings.header.views.rules}</h1>
      <p class="lead">{strings.rules.lead}</p>
      {failure && <Alert>{strings.failed(failure)}</Alert>}
      {[...Map.groupBy(pages, (page) => page.category)].map(([category, group]) => (
        <Section id={category} title={strings.rules.categories[category]} aside={group.length}>
          <ul class="rule-list">
            {group.map(({ code, severity, title }) => (
              <li>
                <Badge level={severity} />
                <RuleLink code={code} />
                <p>
                  <Prose text={title} />
                </p>
              </li>
            ))}
          </ul>
        </Section>
      ))}
    </div>
  );
}
