import type { Lang } from 'forecall/browser';
import { useLayoutEffect, useState } from 'preact/hooks';

type Theme = 'light' | 'dark';

export interface Preferences {
  lang: Lang;
  theme: Theme;
  setLang(lang: Lang): void;
  setTheme(theme: Theme): void;
}

/** The browser's own language and theme, until the user chooses others. */
export function usePreferences(): Preferences {
  const [lang, setLang] = useStoredChoice<Lang>('lang', ['en', 'ja'], browserLang());
  const [theme, setTheme] = useStoredChoice<Theme>('theme', ['light', 'dark'], useSystemTheme());
  useLayoutEffect(() => {
    document.documentElement.lang = lang;
    document.documentElement.dataset.theme = theme;
  }, [lang, theme]);
  return { lang, theme, setLang, setTheme };
}

function browserLang(): Lang {
  return /^ja\b/.test(navigator.language) ? 'ja' : 'en';
}

function useSystemTheme(): Theme {
  const [query] = useState(() => matchMedia('(prefers-color-scheme: dark)'));
  const [isDark, setIsDark] = useState(query.matches);
  useLayoutEffect(() => query.addEventListener('change', () => setIsDark(query.matches)), [query]);
  return isDark ? 'dark' : 'light';
}

function useStoredChoice<Value extends string>(
  name: string,
  values: Value[],
  fallback: Value,
): [Value, (value: Value) => void] {
  const key = `forecall.v1.${name}`;
  const [chosen, setChosen] = useState(() =>
    withStorage((storage) => values.find((value) => value === storage.getItem(key))),
  );
  const choose = (value: Value) => {
    setChosen(value);
    withStorage((storage) => storage.setItem(key, value));
  };
  return [chosen ?? fallback, choose];
}

/** Where site data is blocked, a choice lasts only as long as the page. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
