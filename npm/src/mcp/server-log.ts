import type { CaptureWarning, ServerOutput } from './errors.js';
import type { Scrub } from './secrets/scrub.js';

/** Far more is kept than is shown, so that the part of a secret cut off at the edge is never shown. */
const KEPT_CHARS = 1 << 16;
const SHOWN_CHARS = 300;
const SHOWN_LINES = { stderr: 20, stdout: 3 };

/** The tail of a server's output outside the protocol, for errors and warnings. Secrets are hidden. */
export class ServerLog {
  /** A reply held bytes that are not UTF-8. */
  hasInvalidUtf8 = false;
  private readonly noted: CaptureWarning[] = [];
  private stderr = '';
  private stdoutLines: string[] = [];
  private stdoutLineCount = 0;

  constructor(private readonly scrub: Scrub) {}

  /** Drops the output of an earlier launch, which the next launch would repeat. */
  clear(): void {
    this.stderr = '';
    this.stdoutLines = [];
    this.stdoutLineCount = 0;
  }

  warn(warning: CaptureWarning): void {
    this.noted.push(warning);
  }

  addStderr(text: string): void {
    this.stderr = (this.stderr + text).slice(-KEPT_CHARS);
  }

  /** A line of stdout that is not an MCP message. */
  addStdoutLine(line: string): void {
    const text = line.slice(0, KEPT_CHARS);
    this.stdoutLineCount++;
    this.stdoutLines = [...this.stdoutLines, text].slice(-SHOWN_LINES.stdout);
  }

  /** The start of a server's text, with secrets hidden, to quote in an error. */
  excerpt(text: string): string {
    const clean = this.scrub(text.slice(0, KEPT_CHARS)).trimEnd();
    return clean.length > SHOWN_CHARS ? `${clean.slice(0, SHOWN_CHARS)}…` : clean;
  }

  output(): ServerOutput {
    const lines = this.scrub(this.stderr).split(/\r?\n/);
    if (this.stderr.length === KEPT_CHARS) {
      lines[0] = `…${lines[0]?.slice(KEPT_CHARS / 4).slice(1 - SHOWN_CHARS)}`;
    }
    const tail = lines.filter((line) => line.trim()).slice(-SHOWN_LINES.stderr);
    const excerpts = (texts: string[]) => texts.map((text) => this.excerpt(text));
    return {
      ...(tail.length > 0 && { stderr: excerpts(tail) }),
      ...(this.stdoutLineCount > 0 && { stdout: excerpts(this.stdoutLines) }),
    };
  }

  warnings(): CaptureWarning[] {
    const warnings: CaptureWarning[] = this.hasInvalidUtf8 ? [{ code: 'invalid_utf8' }] : [];
    warnings.push(...this.noted);
    const last = this.stdoutLines.at(-1);
    if (last === undefined) return warnings;
    return [
      ...warnings,
      { code: 'stdout_noise', count: this.stdoutLineCount, last: this.excerpt(last) },
    ];
  }
}
