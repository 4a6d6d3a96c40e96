// Fuzzes the core, starting from the rules' own examples. Usage: npm run fuzz [-- SECONDS [TARGET...]]
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { rulePages } from 'forecall';

const FIXTURES = 'npm/test/baseline/fixtures';

const pages = rulePages();
const lists = pages.flatMap(({ bad, good }) => [bad, good]);
const baselines = readdirSync(FIXTURES, { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.json'))
  .map((name) => readFileSync(join(FIXTURES, name), 'utf8'));
const SEEDS: Record<string, string[]> = {
  lint: lists,
  diff: pages.map(({ bad, good }) => `${good}\0${bad}`),
  baseline: [...baselines, ...lists],
};

const [seconds = '600', ...chosen] = process.argv.slice(2);
for (const target of chosen.length > 0 ? chosen : Object.keys(SEEDS)) {
  const corpus = join('fuzz', 'corpus', target);
  mkdirSync(corpus, { recursive: true });
  for (const [index, seed] of SEEDS[target]?.entries() ?? []) {
    writeFileSync(join(corpus, `seed-${index}`), seed);
  }
  // The core has no unsafe code, and without a sanitizer the stable compiler will do.
  const build = ['--sanitizer=none', '--debug-assertions', '--release'];
  const limits = [`-max_total_time=${seconds}`, '-max_len=4096', '-timeout=10'];
  const args = ['fuzz', 'run', ...build, target, '--', '-dict=fuzz/tokens.dict', ...limits];
  execFileSync('cargo', args, { stdio: 'inherit' });
}
