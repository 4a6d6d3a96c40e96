import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { CompareView } from './compare/view.js';
import { LintView } from './lint/view.js';
import { usePreferences } from './preferences.js';
import { RuleBook } from './rules/book.js';
import { RulesView } from './rules/view.js';
import { useLinkInAddress } from './share/use-link.js';
import { LangContext, STRINGS } from './strings/index.js';
import { Alert } from './ui/alert.js';
import { Header } from './ui/header.js';
import { useObserved } from './ui/observed.js';
import { Workspace } from './workspace.js';

export function App(): JSX.Element {
  const [workspace] = useState(() => new Workspace());
  const { view } = useObserved(workspace);
  const preferences = usePreferences();
  const link = useLinkInAddress(workspace);
  useEffect(keepDropsOnThePage, []);

  return (
    <LangContext.Provider value={preferences.lang}>
      <RuleBook>
        <Header view={view} onView={(view) => workspace.set({ view })} preferences={preferences} />
        {link.fault && (
          <Alert onDismiss={link.dismiss}>
            {STRINGS[preferences.lang].link.faults[link.fault]}
          </Alert>
        )}
        <main>
          {view === 'lint' && <LintView workspace={workspace} />}
          {view === 'compare' && <CompareView workspace={workspace} />}
          {view === 'rules' && <RulesView />}
        </main>
      </RuleBook>
    </LangContext.Provider>
  );
}

/** A browser opens a file that misses its target in place of the page, and the input is lost. */
function keepDropsOnThePage(): void {
  for (const type of ['dragover', 'drop'] as const) {
    document.addEventListener(type, (event) => {
      if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
    });
  }
}
