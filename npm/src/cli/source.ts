import { displayName, type Input, readInput, STDIN } from '../files/input.js';
import type { Lang } from '../generated/core.js';
import type { CaptureOptions } from '../mcp/capture.js';
import { onlyFile, type ServerFlags } from './target-flags.js';

/** Positions in a live server's list are those of the file that `forecall dump` would write. */
const LIVE_NAME = '<dump>';

interface Options extends Pick<CaptureOptions, 'environment'> {
  lang: Lang;
  maxBytes: number;
  maxTools?: number;
  json?: boolean;
}

/**
 * The text of a list, from a file or a live server, and a name for positions in it.
 * Gives nothing if the server could not be read, which it has then reported.
 */
export async function readSource(
  flags: ServerFlags,
  options: Options,
): Promise<{ name: string; path?: string; input: Input } | undefined> {
  const fromFile = async (path: string) => ({
    name: displayName(path),
    path: path === STDIN ? undefined : path,
    input: await readInput(path, options),
  });
  const path = onlyFile(flags);
  if (path !== undefined) return fromFile(path);

  const { resolveTarget } = await import('../discovery/target.js');
  const { captureLive, reportError, reportWarnings } = await import('./live.js');
  const resolved = resolveTarget(flags);
  if (!resolved.ok) return void reportError(resolved.error, options);
  if (resolved.target.kind === 'file') return fromFile(resolved.target.path);

  const { environment, lang, maxBytes, maxTools } = options;
  const { protocol, timeout } = flags;
  const limits = { maxBytes, maxTools };
  const captured = await captureLive(
    resolved.target,
    { environment, protocol, timeout, limits },
    lang,
  );
  if (!captured.ok) return void reportError(captured.error, options);
  // The report has a notice of its own for an empty list.
  reportWarnings(
    captured.warnings.filter(({ code }) => code !== 'no_tools'),
    lang,
  );
  return { name: LIVE_NAME, input: { ok: true, text: captured.text } };
}
