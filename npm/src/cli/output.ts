import picocolors from 'picocolors';
import type { Screen } from '../emit/screen.js';
import type { Lang } from '../generated/core.js';
import { STRINGS } from '../locales/index.js';
import { toJson } from '../text/escape.js';
import { escapeWorkflowCommands } from '../text/workflow-commands.js';

const WIDTH = { min: 40, piped: 100, max: 120 };

type Render = (screen: Screen) => string[];

/** Results go to stdout and everything else to stderr, each laid out for its own stream. */
export class Output {
  constructor(
    private readonly lang: Lang,
    private readonly mayColor = true,
  ) {}

  /** For a format that is not meant for a terminal, even when it is written to one. */
  withoutColor(): Output {
    return new Output(this.lang, false);
  }

  result(render: Render): void {
    this.write(process.stdout, render);
  }

  remark(render: Render): void {
    this.write(process.stderr, render);
  }

  json(value: unknown): void {
    process.stdout.write(`${toJson(value)}\n`);
  }

  private write(stream: NodeJS.WriteStream, render: Render): void {
    const columns = stream.columns || Number(process.env.COLUMNS) || WIDTH.piped;
    const lines = render({
      width: Math.min(Math.max(columns, WIDTH.min), WIDTH.max),
      colors: picocolors.createColors(this.mayColor && wantsColor(stream)),
      strings: STRINGS[this.lang],
    });
    stream.write(`${lines.map(escapeUnlessAnnotation).join('\n')}\n`);
  }
}

/**
 * Pieces that are safe apart can make a marker together, or once they are indented. Escaped and
 * wrapped text never starts with `::`, so a line that does is one of our annotations.
 */
function escapeUnlessAnnotation(line: string): string {
  return line.startsWith('::') ? line : escapeWorkflowCommands(line);
}

/** picocolors' own guess would colour a redirected file in CI and on Windows. */
function wantsColor(stream: NodeJS.WriteStream): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  if (FORCE_COLOR) return FORCE_COLOR !== '0' && FORCE_COLOR !== 'false';
  return stream.isTTY === true && TERM !== 'dumb';
}
