import { escapeText } from '../../text/escape.js';
import { excerpt } from '../layout.js';

/** A message that GitHub Actions shows in the run's summary and beside a line of the pull request. */
export interface Annotation {
  level: 'error' | 'warning' | 'notice';
  title: string;
  /** One line, or several. */
  message: string | string[];
  /** From the repository's root. Without it, `line` and `column` mean nothing. */
  file?: string;
  line?: number;
  column?: number;
}

const LEVELS: Annotation['level'][] = ['error', 'warning', 'notice'];
const MAX_NAME_WIDTH = 64;

export function findingTitle(code: string, toolName?: string | null): string {
  return toolName ? `${code} (${excerpt(toolName, MAX_NAME_WIDTH)})` : code;
}

/** One workflow command for each. The worst come first, as GitHub shows only the first few. */
export function renderAnnotations(annotations: Annotation[]): string[] {
  return LEVELS.flatMap((level) => annotations.filter((each) => each.level === level)).map(command);
}

function command({ level, title, message, file, line, column }: Annotation): string {
  const place = file === undefined ? {} : { file, line, col: column };
  const properties = Object.entries({ ...place, title })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${encode(String(value), /[%:,]/g)}`);
  const lines = [message].flat().map((text) => encode(text, /%/g));
  return `::${level} ${properties.join(',')}::${lines.join('%0A')}`;
}

/** Escaped text has no line break, so a server's words can never start a command of their own. */
function encode(text: string, reserved: RegExp): string {
  return escapeText(text).replace(reserved, encodeURIComponent);
}
