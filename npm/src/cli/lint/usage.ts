import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { requireOneTarget, withTarget } from '../target-flags.js';

/** A `preAction` hook: `lint` takes one server or any number of files. */
export function checkLintUsage(command: Command): void {
  const { format, tool } = command.opts();
  const { operands, timeout: _, ...server } = withTarget(command).target;
  const isSeveralFiles =
    operands.length > 1 &&
    Object.values(server).every((value) => value === undefined) &&
    !looksLikeServer(operands);
  if (!isSeveralFiles) requireOneTarget(command);
  if (tool !== undefined && (isSeveralFiles || format === 'sarif')) {
    command.error('error: --tool takes one list, and no --format sarif');
  }
}

/** `node server.js TOKEN` lacks its `--`, and no word of it may be repeated as a missing file. */
function looksLikeServer(operands: string[]): boolean {
  const [first = ''] = operands;
  const isProgram = first !== '-' && !first.endsWith('.json') && !existsSync(first);
  return isProgram || operands.some((operand) => operand.includes('://'));
}
