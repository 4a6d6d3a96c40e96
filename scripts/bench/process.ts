import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

// Extra certificates slow the start of every Node process, which would flatter a ratio to bare Node.
delete process.env.NODE_EXTRA_CA_CERTS;

export const CLI = resolve('dist/cli.cjs');
export const MACHINE = `Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`;

/** Removed when the benchmark ends. */
export const TEMP_DIR = mkdtempSync(join(tmpdir(), 'forecall-bench-'));
process.on('exit', () => rmSync(TEMP_DIR, { recursive: true }));

export function writeTempFile(name: string, text: string): string {
  writeFileSync(join(TEMP_DIR, name), text);
  return join(TEMP_DIR, name);
}

const REPORT_MEMORY = writeTempFile(
  'report-memory.cjs',
  "process.on('exit', () => require('fs').writeSync(3, String(process.resourceUsage().maxRSS)));",
);

/** Runs the built command. `status` is `null` if it timed out. */
export function measureCli(args: string[], timeoutSeconds: number) {
  const start = performance.now();
  const { status, stdout, stderr, output } = spawnSync(
    process.execPath,
    ['--require', REPORT_MEMORY, CLI, ...args],
    {
      cwd: TEMP_DIR,
      stdio: Array(4).fill('pipe'),
      maxBuffer: 2 ** 30,
      timeout: timeoutSeconds * 1000,
    },
  );
  return {
    status,
    seconds: (performance.now() - start) / 1000,
    peakMb: (Number(String(output[3])) * 1024) / 1e6,
    outputMb: stdout.length / 1e6,
    /** The start of both streams, where an error would be reported. */
    outputHead: `${stderr.subarray(0, 1000)}${stdout.subarray(0, 1000)}`,
  };
}
