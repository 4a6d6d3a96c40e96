import { createHash } from 'node:crypto';
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Step } from './step.js';
import { oneFilePage, sitePage } from './www-html.js';

const OUTPUT = 'www/dist';
/** Vite lists the main script's packages, and misses those of the style sheet and the worker. */
const UNLISTED_LICENSES = [
  '@fontsource-variable/ibm-plex-sans/LICENSE',
  '@fontsource/ibm-plex-mono/LICENSE',
  'jsonc-parser/LICENSE.md',
];

export const wwwStep: Step = {
  activity: 'bundling the web page',
  inputs: [
    'www/index.html',
    'www/src',
    'www/tsconfig.json',
    'dist/browser.js',
    'dist/forecall.wasm',
    'package-lock.json',
    'scripts/build/www.ts',
    'scripts/build/www-html.ts',
  ],
  output: OUTPUT,
  async run() {
    await bundlePage();
    completeLicenses();
    const read = (path: string) => readFileSync(`${OUTPUT}/${path}`);
    const html = read('index.html').toString();
    writeFileSync(`${OUTPUT}/index.html`, sitePage(html));
    await bundleServiceWorker();
    writeFileSync(`${OUTPUT}/forecall.html`, oneFilePage(html, read));
  },
};

/** One script, one style sheet and the core, at relative addresses so that any path serves. */
async function bundlePage(): Promise<void> {
  const { build } = await import('vite');
  // Vite follows NODE_ENV, which a test runner sets.
  process.env.NODE_ENV = 'production';
  await build({
    root: 'www',
    base: './',
    configFile: false,
    // Its progress would go to stdout, which belongs to the command that follows.
    logLevel: 'error',
    build: {
      assetsDir: '',
      assetsInlineLimit: (file) => !file.endsWith('.wasm'),
      modulePreload: false,
      reportCompressedSize: false,
      license: { fileName: 'licenses.txt' },
      // The first with `light-dark()` and `Map.groupBy`.
      target: ['chrome123', 'firefox120', 'safari17.5'],
    },
  });
}

function completeLicenses(): void {
  for (const path of UNLISTED_LICENSES) {
    const text = readFileSync(`node_modules/${path}`, 'utf8');
    appendFileSync(`${OUTPUT}/licenses.txt`, `\n## ${dirname(path)}\n\n${text}`);
  }
}

async function bundleServiceWorker(): Promise<void> {
  const { build } = await import('rolldown');
  // The page names every other file by its content.
  const version = createHash('sha256')
    .update(readFileSync(`${OUTPUT}/index.html`))
    .digest('hex');
  await build({
    input: 'www/src/service-worker.ts',
    transform: {
      define: { FILES: JSON.stringify(readdirSync(OUTPUT)), VERSION: JSON.stringify(version) },
    },
    output: { file: `${OUTPUT}/service-worker.js`, format: 'iife' },
  });
}
