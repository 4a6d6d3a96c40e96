import type { CaptureWarning, ServerOutput } from './errors.js';
import type { Scrub } from './secrets/scrub.js';

/** Far more is kept than is shown, so that a secret which the cut splits is never shown. */
const KEPT_CHARS = 1 << 16;
const SHOWN_CHARS = 300;
const SHOWN_LINES = { stderr: 20, stdout: 3 };

/** What a server says beside its replies: bounded, and scrubbed on the way out. */
export class Transcript {
  /** A reply held bytes that are not UTF-8. */
  hasBadBytes = false;
  private stderr = '';
  private strayLines: string[] = [];
  private strayCount = 0;

  constructor(private readonly scrub: Scrub) {}

  /** Forgets an earlier launch, which will have said much the same. */
  clear(): void {
    this.stderr = '';
    this.strayLines = [];
    this.strayCount = 0;
  }

  addStderr(text: string): void {
    this.stderr = (this.stderr + text).slice(-KEPT_CHARS);
  }

  addStrayLine(line: Buffer): void {
    const text = line.toString('utf8', 0, KEPT_CHARS).trim();
    if (!text) return;
    this.strayCount++;
    this.strayLines = [...this.strayLines, text].slice(-SHOWN_LINES.stdout);
  }

  /** A server's text, fit to go in an error. */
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
      ...(this.strayCount > 0 && { stdout: excerpts(this.strayLines) }),
    };
  }

  warnings(): CaptureWarning[] {
    const warnings: CaptureWarning[] = this.hasBadBytes ? [{ code: 'invalid_utf8' }] : [];
    const last = this.strayLines.at(-1);
    if (last === undefined) return warnings;
    return [
      ...warnings,
      { code: 'stdout_noise', count: this.strayCount, last: this.excerpt(last) },
    ];
  }
}
