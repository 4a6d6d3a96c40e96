import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

export const CLI = resolve('dist/cli.cjs');
export const MACHINE = `Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`;

/** Lasts until the benchmark ends. */
export const scratch = mkdtempSync(join(tmpdir(), 'forecall-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

export function saved(name: string, text: string): string {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

const REPORT_MEMORY = saved(
  'report-memory.cjs',
  "process.on('exit', () => require('fs').writeSync(3, String(process.resourceUsage().maxRSS)));",
);

/** Runs the built command. `status` is `null` if it was stopped at `seconds`. */
export function measured(args: string[], seconds: number) {
  const start = performance.now();
  const { status, stdout, stderr, output } = spawnSync(
    process.execPath,
    ['--require', REPORT_MEMORY, CLI, ...args],
    { cwd: scratch, stdio: Array(4).fill('pipe'), maxBuffer: 2 ** 30, timeout: seconds * 1000 },
  );
  return {
    status,
    seconds: (performance.now() - start) / 1000,
    peakMb: (Number(String(output[3])) * 1024) / 1e6,
    outputMb: stdout.length / 1e6,
    /** Where an error is, in either format. */
    start: `${stderr.subarray(0, 1000)}${stdout.subarray(0, 1000)}`,
  };
}
