import type { RulePage } from 'forecall/browser';
import { type ComponentChildren, createContext, type JSX } from 'preact';
import { useCallback, useContext, useMemo, useState } from 'preact/hooks';
import { useLang, useStrings } from '../strings/index.js';
import { callWorker } from '../worker/client.js';
import { useJob } from '../worker/use-job.js';
import { RuleDialog } from './page.js';

interface Rules {
  pages: RulePage[];
  failure?: string;
  open(code: string): void;
}

const RulesContext = createContext<Rules>({ pages: [], open() {} });

export function useRules(): Rules {
  return useContext(RulesContext);
}

/** Holds every rule's page, and shows the one that is asked for. */
export function RulesProvider({ children }: { children: ComponentChildren }): JSX.Element {
  const lang = useLang();
  const { value, failure } = useJob(useCallback(() => callWorker('rulePages', lang), [lang]));
  const [code, open] = useState<string>();
  const rules = useMemo(() => ({ pages: value ?? [], failure, open }), [value, failure]);
  const page = value?.find((page) => page.code === code);
  return (
    <RulesContext.Provider value={rules}>
      {children}
      {page && <RuleDialog page={page} onClose={() => open(undefined)} />}
    </RulesContext.Provider>
  );
}

export function RuleLink({ code }: { code: string }): JSX.Element {
  const { open } = useRules();
  return (
    <button
      type="button"
      class="rule-link"
      title={useStrings().rules.read}
      onClick={() => open(code)}
    >
      {code}
    </button>
  );
}
