// How fast `lint` is, as ratios that carry over between machines. Exits 1 if one is over its budget.
import { execFileSync } from 'node:child_process';
import { lintToolsList } from 'forecall';
import { checkBudget } from './budget.js';
import { generatedList } from './input.js';
import { CLI, MACHINE, measureCli, writeTempFile } from './process.js';

/** The ratio of the median times. The two alternate, so that load on the machine affects both alike. */
function timeRatio(rounds: number, job: () => unknown, reference: () => unknown): number {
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

const nodeJob = (args: string[]) => () =>
  execFileSync(process.execPath, args, { maxBuffer: 2 ** 28, stdio: 'pipe' });
const lintJob = (text: string) => () => {
  const result = lintToolsList(text);
  if (!result.ok) throw new Error(result.error.message);
};
const lintArguments = (text: string) => ['lint', writeTempFile('list.json', text), '--json'];
const processRatio = (text: string) =>
  timeRatio(11, nodeJob([CLI, ...lintArguments(text)]), nodeJob(['-e', '0']));

const [small, large, tenfold] = [generatedList(31e3), generatedList(1e6), generatedList(1e7)];
const parseJob = () => JSON.parse(large);

console.log(MACHINE);
checkBudget('whole process, 31 kB, over bare Node', processRatio(small), 3.5);
checkBudget('whole process, 1 MB, over bare Node', processRatio(large), 6.5);
checkBudget('warm call, 1 MB, over JSON.parse', timeRatio(41, lintJob(large), parseJob), 13);
checkBudget('10 MB, over 1 MB', timeRatio(5, lintJob(tenfold), lintJob(large)), 12);
const { peakMb } = measureCli(lintArguments(generatedList(6e6)), 60);
checkBudget('peak memory for 6 MB, in MB', peakMb, 250);
