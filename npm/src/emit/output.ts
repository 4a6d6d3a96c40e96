import picocolors from 'picocolors';
import type { Lang } from '../generated/core.js';
import { STRINGS } from '../locales/index.js';
import { toJson } from '../text/escape.js';
import { escapeWorkflowCommands } from '../text/workflow-commands.js';
import type { RenderContext } from './context.js';
import { renderMessage } from './text/messages.js';

const WIDTH = { min: 40, piped: 100, max: 120 };

type Render = (context: RenderContext) => string[];

export interface OutputOptions {
  lang: Lang;
  verbose?: boolean;
}

/** The part of a stream that {@link Output} uses. */
export interface Sink {
  write(text: string): unknown;
  columns?: number;
  isTTY?: boolean;
  /** Overrides what the terminal and the environment say. */
  hasColor?: boolean;
}

/** Writes results to stdout and messages to stderr, each with that stream's width and colours. */
export class Output {
  readonly lang: Lang;
  private readonly verbose: boolean;

  constructor(
    { lang, verbose = false }: OutputOptions,
    private readonly sinks: { stdout: Sink; stderr: Sink } = process,
  ) {
    this.lang = lang;
    this.verbose = verbose;
  }

  stdout(render: Render): void {
    this.write(this.sinks.stdout, render, wantsColor(this.sinks.stdout));
  }

  /** To stdout without colour, for a format that a program reads. */
  plain(render: Render): void {
    this.write(this.sinks.stdout, render, false);
  }

  json(value: unknown): void {
    this.sinks.stdout.write(`${toJson(value)}\n`);
  }

  stderr(render: Render): void {
    this.write(this.sinks.stderr, render, wantsColor(this.sinks.stderr));
  }

  /** To stderr, as in `error: text`. */
  message(label: 'error' | 'failed' | 'note', text: string): void {
    this.stderr((context) => renderMessage(context, label, text));
  }

  private write(sink: Sink, render: Render, hasColor: boolean): void {
    const { lang, verbose } = this;
    const columns = sink.columns || Number(process.env.COLUMNS) || WIDTH.piped;
    const lines = render({
      width: Math.min(Math.max(columns, WIDTH.min), WIDTH.max),
      colors: picocolors.createColors(hasColor),
      lang,
      strings: STRINGS[lang],
      verbose,
    });
    sink.write(`${lines.map(escapeUnlessAnnotation).join('\n')}\n`);
  }
}

/**
 * Joining or indenting escaped pieces can form a workflow command, so each line is escaped again. Escaped and
 * wrapped text never starts with `::`, so a line that does is one of our annotations.
 */
function escapeUnlessAnnotation(line: string): string {
  return line.startsWith('::') ? line : escapeWorkflowCommands(line);
}

/** picocolors' own guess would colour a redirected file in CI and on Windows. */
function wantsColor(sink: Sink): boolean {
  if (sink.hasColor !== undefined) return sink.hasColor;
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  if (FORCE_COLOR) return FORCE_COLOR !== '0' && FORCE_COLOR !== 'false';
  return sink.isTTY === true && TERM !== 'dumb';
}
