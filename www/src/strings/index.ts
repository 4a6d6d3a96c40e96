import type { Lang } from 'forecall/browser';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { en } from './en.js';
import { ja } from './ja.js';

/** The page's own strings. Those of findings, rules and input errors come from the core. */
export type Strings = typeof en;

export const STRINGS: Record<Lang, Strings> = { en, ja };
export const LangContext = createContext<Lang>('en');

export function useLang(): Lang {
  return useContext(LangContext);
}

export function useStrings(): Strings {
  return STRINGS[useLang()];
}
