import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { CompareView } from './compare/view.js';
import { LintView } from './lint/view.js';
import { usePreferences } from './preferences.js';
import { RulesProvider } from './rules/context.js';
import { RulesView } from './rules/view.js';
import { useLinkInAddress } from './share/use-link.js';
import { LangContext, STRINGS } from './strings/index.js';
import { Alert } from './ui/alert.js';
import { Header } from './ui/header.js';
import { useStore } from './ui/store.js';
import { Workspace } from './workspace.js';

export function App(): JSX.Element {
  const [workspace] = useState(() => new Workspace());
  const { view } = useStore(workspace);
  const preferences = usePreferences();
  const link = useLinkInAddress(workspace);
  useEffect(preventFileNavigation, []);

  return (
    <LangContext.Provider value={preferences.lang}>
      <RulesProvider>
        <Header view={view} onView={(view) => workspace.set({ view })} preferences={preferences} />
        {link.error && (
          <Alert onDismiss={link.dismiss}>
            {STRINGS[preferences.lang].link.errors[link.error]}
          </Alert>
        )}
        <main>
          {view === 'lint' && <LintView workspace={workspace} />}
          {view === 'compare' && <CompareView workspace={workspace} />}
          {view === 'rules' && <RulesView />}
        </main>
      </RulesProvider>
    </LangContext.Provider>
  );
}

/** A file dropped outside a drop target would replace the page, and the input would be lost. */
function preventFileNavigation(): void {
  for (const type of ['dragover', 'drop'] as const) {
    document.addEventListener(type, (event) => {
      if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
    });
  }
}
