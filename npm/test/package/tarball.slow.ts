import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { lintToolsList } from 'forecall';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { serve } from '../../../www/test/support.js';
import { EXAMPLE_TEXT, MANIFEST, ROOT } from '../support/forecall.js';
import { examplesIn } from '../support/project.js';
import { mockCommand } from '../support/servers.js';
import { consumer, expectWorkingCommand } from './consumer.js';

const TARBALL = `forecall-${MANIFEST.version}.tgz`;
const AVERAGE = lintToolsList(EXAMPLE_TEXT).report.scoreAvg;
const PRINT_AVERAGE = `console.log(lintToolsList(${JSON.stringify(EXAMPLE_TEXT)}).report.scoreAvg);`;

const project = consumer();
const { run, write, read } = project;
const tool = (name, ...args) => run(join(ROOT, 'node_modules/.bin', name), ...args);
const node = (...args) => run(process.execPath, ...args);

beforeAll(() => {
  run('npm', 'pack', '--ignore-scripts', ROOT);
  for (const name of ['cargo', 'rustc', 'rustup']) {
    write(`bin/${name}`, '#!/bin/sh\nexit 127\n', { mode: 0o755 });
  }
  run('npm', 'install', '--offline', '--no-audit', `./${TARBALL}`);
  write('tools.json', EXAMPLE_TEXT);
});
afterAll(project.remove);

describe('the packed tarball', () => {
  test('has no dependencies, no install script and no sources', () => {
    const { packages } = JSON.parse(read('package-lock.json'));
    expect(Object.keys(packages)).toEqual(['', 'node_modules/forecall']);
    expect(packages['node_modules/forecall']).not.toHaveProperty('hasInstallScript');
    expect(readdirSync(join(project.root, 'node_modules/forecall')).sort()).toEqual([
      'LICENSE',
      'README.ja.md',
      'README.md',
      'dist',
      'forecall.cases.schema.json',
      'forecall.schema.json',
      'package.json',
      'www',
    ]);
  });

  test('runs lint, dump and check on a real server', () => expectWorkingCommand(project));

  test('serves the web page, with every file that it names', async () => {
    const { url, stop } = await serve(join(project.root, 'node_modules/.bin/forecall'));
    onTestFinished(stop);
    const html = await (await fetch(url)).text();
    const files = html.match(/(?<=")\.\/[^"]+/g);
    expect(files).toContainEqual(expect.stringMatching(/\.wasm$/));
    for (const file of [...files, 'service-worker.js']) {
      expect((await fetch(new URL(file, url), { method: 'HEAD' })).status, file).toBe(200);
    }
  });

  test('has the licences of what is bundled, and of nothing that only builds it', () => {
    const text = read('node_modules/forecall/dist/THIRD-PARTY-LICENSES.txt');
    const names = text.match(/^\S+(?= \(.+\)$)/gm);
    // The SDK has ajv inside it.
    const bundled = ['commander', '@modelcontextprotocol/client', 'ajv', 'jiter', 'sha2'];
    expect(names).toEqual(expect.arrayContaining(bundled));
    for (const name of ['vitest', 'rolldown', 'insta', 'syn']) expect(names).not.toContain(name);
    expect(text).toContain(
      readFileSync(join(ROOT, 'node_modules/commander/LICENSE'), 'utf8').trim(),
    );
  });

  test('satisfies publint', () => tool('publint', 'run', TARBALL, '--strict'));

  test('satisfies arethetypeswrong', () =>
    tool('attw', TARBALL, '--no-definitely-typed', '--exclude-entrypoints', 'forecall.wasm'));

  test.for(['forecall', 'forecall/inline', 'forecall/node'])('%s is ESM and CommonJS', (entry) => {
    write('use.mjs', `import { lintToolsList } from '${entry}';\n${PRINT_AVERAGE}`);
    write('use.cjs', `const { lintToolsList } = require('${entry}');\n${PRINT_AVERAGE}`);
    expect([node('use.mjs'), node('use.cjs')].map(Number)).toEqual([AVERAGE, AVERAGE]);
  });

  test.for([
    ['forecall', 'browser'],
    ['forecall/inline', 'browser'],
    ['forecall/inline', 'node'],
  ])('%s bundles for %s into one file, with no set-up', ([entry, platform]) => {
    write('app.mjs', `import { lintToolsList } from '${entry}';\n${PRINT_AVERAGE}`);
    tool('rolldown', 'app.mjs', '--platform', platform, '--file', 'out/app.mjs');
    expect(read('out/app.mjs')).not.toMatch(/^import /m);
    expect(Number(node('out/app.mjs'))).toBe(AVERAGE);
  });

  test('has types that need no other package', () => {
    const source = `
      import { type Issue, lintToolsList } from 'forecall';
      import { load } from 'forecall/browser';
      import { scanToolsList } from 'forecall/inline';
      import { checkServer } from 'forecall/node';

      export async function use(): Promise<unknown> {
        await load();
        const linted = lintToolsList('[]', { targets: ['gemini'] });
        const issues: Issue[] = linted.ok ? linted.report.serverIssues : [];
        // @ts-expect-error A list is text.
        scanToolsList([]);
        const checked = await checkServer({ command: 'node' }, { failOn: 'high' });
        // @ts-expect-error There is no such verdict.
        return checked.ok && checked.report.verdict === 'fine' && issues;
      }`;
    write('typed.mts', source);
    write('typed.cts', source);
    tool('tsc', '--noEmit', '--strict', '--module', 'node16', 'typed.mts', 'typed.cts');
  });
});

describe('docs/library.md', () => {
  const examples = examplesIn('library.md', 'js');

  test('has examples', () => expect(examples.length).toBeGreaterThan(3));

  test.for(examples)('example %# prints what its comments say', (code) => {
    const [, ...args] = mockCommand();
    write(
      'server.js',
      `process.argv.push(...${JSON.stringify(args.slice(1))});\nimport(${JSON.stringify(pathToFileURL(args[0]))});`,
    );
    write('example.mjs', code);
    const promised = [...code.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map(([, line]) => line);
    expect(promised).not.toEqual([]);
    expect(node('example.mjs').trimEnd().split('\n')).toEqual(promised);
  });
});
