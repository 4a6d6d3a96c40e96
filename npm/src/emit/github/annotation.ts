import type { Level } from '../../generated/core.js';
import { escapeText } from '../../text/escape.js';

/** A message that GitHub Actions shows in the run's summary and beside a line of the pull request. */
export interface Annotation {
  level: Level;
  title: string;
  /** One line, or several. */
  message: string | string[];
  /** From the repository's root. Without it, `line` and `column` are left out. */
  file?: string;
  line?: number;
  column?: number;
}

/** Worst first. */
const COMMANDS: Record<Level, string> = { error: 'error', warning: 'warning', note: 'notice' };

/** One workflow command for each. The worst come first, as GitHub shows only the first few. */
export function renderAnnotations(annotations: Annotation[]): string[] {
  return Object.keys(COMMANDS)
    .flatMap((level) => annotations.filter((annotation) => annotation.level === level))
    .map(command);
}

function command({ level, title, message, file, line, column }: Annotation): string {
  const location = file === undefined ? {} : { file, line, col: column };
  const properties = Object.entries({ ...location, title })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${encode(String(value), /[%:,]/g)}`);
  const lines = [message].flat().map((text) => encode(text, /%/g));
  return `::${COMMANDS[level]} ${properties.join(',')}::${lines.join('%0A')}`;
}

/** Escaped text has no line break, so a server's words can never start a command of their own. */
function encode(text: string, reserved: RegExp): string {
  return escapeText(text).replace(reserved, encodeURIComponent);
}
