// Prints the `key` and `path` under which the Action caches its build.
// A runner gets the Action without its git history, and a ref such as `main` moves,
// so the commit is identified by the hash of its files.
import { normalize, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { fingerprint } from './build/fingerprint.mjs';

const NOT_SOURCES = ['.git', 'node_modules', 'target', 'dist', 'wasm/pkg', 'www/dist'];

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
console.log(`key=forecall-${fingerprint(['.'], NOT_SOURCES.map(normalize))}`);
console.log(`path=${resolve('dist')}`);
