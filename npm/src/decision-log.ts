import { mkdirSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Result, storeFailure, systemErrorCode } from './baseline/errors.js';
import { noteLostWrite } from './files/lost-writes.js';
import { appendAtomically } from './files/write.js';
import type { Lang } from './generated/core.js';
import { STRINGS } from './locales/index.js';
import { escapeJson, escapeText } from './text/escape.js';

const FORMAT_VERSION = 1;

/** The file of `--log`. Each record is one appended line, so several processes can share it. */
export class DecisionLog {
  private hasFailed = false;

  private constructor(
    private readonly descriptor: number,
    private readonly file: string,
    private readonly lang: Lang,
  ) {}

  static open({ log: file, lang }: { log?: string; lang: Lang }): Result<{ log?: DecisionLog }> {
    if (file === undefined) return { ok: true };
    try {
      mkdirSync(dirname(file), { recursive: true });
      return { ok: true, log: new DecisionLog(openSync(file, 'a', 0o600), file, lang) };
    } catch (thrown) {
      return storeFailure({ code: 'cannot_log', file, reason: systemErrorCode(thrown) });
    }
  }

  /** A full disk changes no decision, and is reported once. */
  write(details: object): void {
    const record = { formatVersion: FORMAT_VERSION, time: new Date().toISOString(), ...details };
    try {
      appendAtomically(this.descriptor, `${escapeJson(JSON.stringify(record))}\n`);
    } catch (thrown) {
      const error = {
        code: 'cannot_log',
        file: this.file,
        reason: systemErrorCode(thrown),
      } as const;
      if (!this.hasFailed) console.error(escapeText(STRINGS[this.lang].baseline.failure(error)));
      this.hasFailed = true;
      noteLostWrite();
    }
  }
}
