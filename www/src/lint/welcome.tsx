import type { JSX } from 'preact';
import { EXAMPLE_NAMES } from '../examples/index.js';
import { ExampleList } from '../examples/list.js';
import { useStrings } from '../strings/index.js';
import { Section } from '../ui/section.js';
import { Prose } from '../ui/text.js';
import type { Workspace } from '../workspace.js';

const COMMANDS = `npm install
npx forecall dump -o tools.json -- node server.js
npx forecall dump -o tools.json https://example.com/mcp`;

export function Welcome({ workspace }: { workspace: Workspace }): JSX.Element {
  const { welcome } = useStrings();
  return (
    <div class="sheet welcome">
      <div class="welcome-intro">
        <h1 class="headline">{welcome.headline}</h1>
        <p class="lead">{welcome.lead}</p>
      </div>
      <ExampleList names={EXAMPLE_NAMES} workspace={workspace} />
      <Section id="dump" title={welcome.dumpTitle}>
        <p>
          <Prose text={welcome.dump} />
        </p>
        <pre class="specimen">{COMMANDS}</pre>
        <p class="note">
          <Prose text={welcome.registry} />
        </p>
      </Section>
    </div>
  );
}
