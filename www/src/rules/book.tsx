import type { RulePage } from 'forecall/browser';
import { type ComponentChildren, createContext, type JSX } from 'preact';
import { useCallback, useContext, useMemo, useState } from 'preact/hooks';
import { run } from '../engine/client.js';
import { useJob } from '../engine/use-job.js';
import { useLang, useStrings } from '../strings/index.js';
import { RuleDialog } from './page.js';

interface Book {
  pages: RulePage[];
  failure?: string;
  open(code: string): void;
}

const BookContext = createContext<Book>({ pages: [], open() {} });

export function useRuleBook(): Book {
  return useContext(BookContext);
}

/** Holds every rule's page, and shows the one that is asked for. */
export function RuleBook({ children }: { children: ComponentChildren }): JSX.Element {
  const lang = useLang();
  const { value, failure } = useJob(useCallback(() => run('rulePages', lang), [lang]));
  const [code, open] = useState<string>();
  const book = useMemo(() => ({ pages: value ?? [], failure, open }), [value, failure]);
  const page = value?.find((page) => page.code === code);
  return (
    <BookContext.Provider value={book}>
      {children}
      {page && <RuleDialog page={page} onClose={() => open(undefined)} />}
    </BookContext.Provider>
  );
}

export function RuleLink({ code }: { code: string }): JSX.Element {
  const { open } = useRuleBook();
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
