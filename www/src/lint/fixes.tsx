import type { LintReport } from 'forecall/browser';
import type { JSX } from 'preact';
import type { Editor } from '../editor/editor.js';
import { useStrings } from '../strings/index.js';
import { LocationButton } from '../ui/location.js';
import { Section } from '../ui/section.js';
import { Prose } from '../ui/text.js';

export function Fixes({ report, editor }: { report: LintReport; editor: Editor }): JSX.Element {
  const { lint } = useStrings();
  const named = (name: string) => report.tools.find((tool) => tool.name === name) ?? [];
  return (
    <Section id="fixes" title={lint.fixFirst} aside={lint.fixFirstNote}>
      <ol class="entries">
        {report.topFixes.map(({ gain, message, tools }) => (
          <li class="entry">
            <span class="gain">+{gain.toFixed(1)}</span>
            <div>
              <p>
                <Prose text={message} />
              </p>
              <div class="places">
                {tools.flatMap(named).map((tool) => (
                  <LocationButton editor={editor} location={tool} name={tool.name} />
                ))}
              </div>
            </div>
          </li>
        ))}
      </ol>
    </Section>
  );
}
