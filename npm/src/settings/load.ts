import { relative, resolve } from 'node:path';
import type { InputError } from '../files/input.js';
import { readInput } from '../files/input.js';
import { type Lang, MAX_SETTINGS_BYTES } from '../generated/core.js';
import { core } from '../wasm/core.js';
import { findSettings, type SettingsScope } from './find.js';

/** `--settings FILE`, or `false` for `--no-settings`. */
export type SettingsFlags = { settings?: string | false };

/** Its line and column are in `file`. */
type SettingsError = InputError & { file: string };

/** `text` is the core's `settings` option. Both are absent if there is no file. */
export type LoadedSettings =
  { ok: true; file?: string; text?: string } | { ok: false; error: SettingsError };

const TOO_LARGE = {
  en: `A settings file can have at most ${MAX_SETTINGS_BYTES} bytes.`,
  ja: `設定ファイルの上限は ${MAX_SETTINGS_BYTES} バイトです。`,
};

/** Finds and reads the settings, and has the core validate them before any server is started. */
export async function loadSettings(
  scope: SettingsScope,
  { settings, lang }: SettingsFlags & { lang: Lang },
): Promise<LoadedSettings> {
  const path = settings ?? findSettings(scope);
  if (path === undefined || path === false) return { ok: true };
  const file = settings === undefined && scope === 'project' ? relative('.', path) : path;

  const input = await readInput(resolve(path), { maxBytes: MAX_SETTINGS_BYTES, lang });
  if (!input.ok) {
    const message = input.error.code === 'input_too_large' ? TOO_LARGE[lang] : input.error.message;
    return { ok: false, error: { code: 'invalid_settings', message, file } };
  }
  const checked = core().validateSettings(input.text, lang);
  return checked.ok
    ? { ok: true, file, text: input.text }
    : { ok: false, error: { ...checked.error, file } };
}
