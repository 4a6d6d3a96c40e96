import type { JSX } from 'preact';
import type { Preferences } from '../preferences.js';
import { useStrings } from '../strings/index.js';
import { VIEWS, type View } from '../workspace.js';
import logo from './logo.svg';

interface Props {
  view: View;
  onView(view: View): void;
  preferences: Preferences;
}

export function Header({ view, onView, preferences }: Props): JSX.Element {
  const { header } = useStrings();
  const otherLang = preferences.lang === 'en' ? 'ja' : 'en';
  const otherTheme = preferences.theme === 'light' ? 'dark' : 'light';
  return (
    <header class="header">
      <span class="brand">
        <img src={logo} alt="" width="24" height="24" />
        <span>Forecall</span>
      </span>
      <nav>
        {VIEWS.map((name) => (
          <button type="button" aria-current={name === view && 'page'} onClick={() => onView(name)}>
            {header.views[name]}
          </button>
        ))}
      </nav>
      <p class="promise">{header.promise}</p>
      <button
        type="button"
        class="button quiet"
        lang={otherLang}
        onClick={() => preferences.setLang(otherLang)}
      >
        {{ en: 'English', ja: '日本語' }[otherLang]}
      </button>
      <button
        type="button"
        class="button quiet"
        aria-label={header.themes[otherTheme]}
        title={header.themes[otherTheme]}
        onClick={() => preferences.setTheme(otherTheme)}
      >
        <svg viewBox="0 0 16 16" width="16" height="16" aria-hidden="true">
          <circle cx="8" cy="8" r="6.5" fill="none" stroke="currentColor" stroke-width="1.4" />
          <path d="M8 1.5a6.5 6.5 0 0 1 0 13z" fill="currentColor" />
        </svg>
      </button>
    </header>
  );
}
