// How fast `lint` is, as ratios that hold from one machine to the next. Exits 1 if one is over its bar.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { lintToolsList } from 'forecall';
import { generatedList } from './input.js';
import { CLI, MACHINE, measured, saved } from './process.js';

/** The ratio of the median times. The two take turns, so that a busy spell falls on both. */
function ratio(rounds: number, job: () => unknown, reference: () => unknown): number {
  const time = (run: () => unknown) => {
    const start = performance.now();
    run();
    return performance.now() - start;
  };
  const pairs = Array.from({ length: rounds }, () => [time(job), time(reference)] as const);
  const median = (side: 0 | 1) =>
    pairs.map((pair) => pair[side]).sort((a, b) => a - b)[rounds >> 1] ?? Number.NaN;
  return median(0) / median(1);
}

const node = (args: string[]) => () =>
  execFileSync(process.execPath, args, { maxBuffer: 2 ** 28, stdio: 'pipe' });
const lintArguments = (text: string) => ['lint', saved('list.json', text), '--json'];
const overNode = (text: string) =>
  ratio(11, node([CLI, ...lintArguments(text)]), node(['-e', '0']));
const lint = (text: string) => () => {
  const result = lintToolsList(text);
  if (!result.ok) throw new Error(result.error.message);
};

const [large, tenfold] = [generatedList(1e6), generatedList(1e7)];
const rows: [string, number, number][] = [
  ['whole process, 31 kB, over bare Node', overNode(generatedList(31e3)), 1.7],
  ['whole process, 1 MB, over bare Node', overNode(large), 3],
  ['warm call, 1 MB, over JSON.parse', ratio(41, lint(large), () => JSON.parse(large)), 10],
  ['tenfold input', ratio(5, lint(tenfold), lint(large)), 12],
  ['peak memory for 6 MB, in MB', measured(lintArguments(generatedList(6e6)), 60).peakMb, 250],
  ['the module, in kB gzipped', gzipSync(readFileSync('dist/forecall.wasm')).length / 1000, 500],
];

console.log(MACHINE);
for (const [name, figure, bar] of rows) {
  console.log(`${name}: ${figure.toFixed(1)} (at most ${bar})`);
}
process.exitCode = rows.every(([, figure, bar]) => figure <= bar) ? 0 : 1;
