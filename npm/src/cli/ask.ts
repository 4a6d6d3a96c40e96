import { createInterface } from 'node:readline/promises';
import { Output } from '../emit/output.js';
import type { Lang } from '../generated/core.js';
import { STRINGS } from '../locales/index.js';
import { ExitCode } from './exit-code.js';

export function canAsk(): boolean {
  return process.stdin.isTTY === true && process.stderr.isTTY === true;
}

/** Anything but yes is no. */
export async function ask(question: string): Promise<boolean> {
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => prompt.once('close', () => resolve('')));
  const answer = await Promise.race([prompt.question(question).catch(() => ''), closed]);
  prompt.close();
  return /^y(es)?$/i.test(answer.trim());
}

/** Passed if the user agrees, failed if they decline, and an error if they cannot be asked. */
export async function agree(
  question: string,
  { yes, lang }: { yes?: boolean; lang: Lang },
): Promise<ExitCode> {
  if (yes) return ExitCode.passed;
  if (canAsk()) return (await ask(question)) ? ExitCode.passed : ExitCode.failed;
  new Output({ lang }).message('error', STRINGS[lang].baseline.noTerminal);
  return ExitCode.error;
}
