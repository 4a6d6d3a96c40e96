// The size of the WebAssembly module, which the page downloads. Exits 1 if it is over its budget.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { checkBudget } from './budget.js';

checkBudget(
  'the module, in kB gzipped',
  gzipSync(readFileSync('dist/forecall.wasm')).length / 1000,
  900,
);
