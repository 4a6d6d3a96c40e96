// What action.yml runs. Inputs arrive in the environment, and leave as arguments of this checkout's command.
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { appendFileSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { dirname, join, normalize, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const CLI = fileURLToPath(new URL('../dist/cli.cjs', import.meta.url));
const PASSED = 0;
const FAILED = 1;
const ERROR = 2;

/** @param {string} name */
const input = (name) =>
  process.env[`INPUT_${name.toUpperCase().replaceAll('-', '_')}`]?.trim() ?? '';

/** @param {string[]} names */
const flags = (...names) => names.filter(input).map((name) => `--${name}=${input(name)}`);

/** @param {string} name */
function fromRunner(name) {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set. This script runs in GitHub Actions.`);
  return value;
}

/** @param {string} text */
const summarise = (text) => appendFileSync(fromRunner('GITHUB_STEP_SUMMARY'), text);

/** A crash is an error like any other. @param {string[]} args */
function forecall(args) {
  const { status, stdout, stderr, error } = spawnSync(process.execPath, [CLI, ...args], {
    encoding: 'utf8',
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if (error) throw error;
  return { status: status === PASSED || status === FAILED ? status : ERROR, stdout, stderr };
}

/** Logs text that may quote a server, while the runner obeys no command in it. @param {string} text */
function logInert(text) {
  const token = randomUUID();
  if (text) process.stdout.write(`::stop-commands::${token}\n${text}\n::${token}::\n`);
}

/** The file to lint. A server is asked once, so that all reports agree. */
function listFile() {
  const [file, url, command] = [input('file'), input('url'), input('command')];
  if ([file, url, command].filter(Boolean).length !== 1) {
    throw new Error('Give exactly one of the inputs file, url and command.');
  }
  // Whatever the name is, the command must not take it for a flag, stdin or a URL.
  if (file) return normalize(file).replace(/^-/, './-');

  // Code scanning knows an alert by its path, so this is the same in every run.
  const dump = join(fromRunner('RUNNER_TEMP'), 'forecall-tools.json');
  const server = url ? [`--url=${url}`] : ['--', 'sh', '-c', command];
  const { status, stderr } = forecall(['dump', `--output=${dump}`, ...flags('lang'), ...server]);
  logInert(stderr);
  if (status !== PASSED)
    throw new Error('The tools could not be read from the server. The log says why.');
  return dump;
}

function run() {
  const folder = mkdtempSync(join(fromRunner('RUNNER_TEMP'), 'forecall-'));
  const args = [listFile(), ...flags('fail-under', 'min-tool-score', 'fail-on', 'lang')];
  /** @param {string} format */
  const lint = (format) => forecall(['lint', ...args, `--format=${format}`]);

  const { status, stdout, stderr } = lint('github');
  logInert(stderr);
  if (!stdout) throw new Error('An input is not valid. The log says which.');
  process.stdout.write(stdout);
  summarise(lint('markdown').stdout);
  if (status === ERROR) return ERROR;

  const report = join(folder, 'report.json');
  const sarif = resolve(input('sarif') || join(folder, 'forecall.sarif'));
  const json = lint('json').stdout;
  writeFileSync(report, json);
  mkdirSync(dirname(sarif), { recursive: true });
  writeFileSync(sarif, lint('sarif').stdout);

  const { scoreAvg: score, toolCount: tools } = JSON.parse(json);
  const end = randomUUID();
  for (const [name, value] of Object.entries({ score, tools, report, sarif })) {
    appendFileSync(fromRunner('GITHUB_OUTPUT'), `${name}<<${end}\n${value}\n${end}\n`);
  }
  return status;
}

try {
  process.exitCode = run();
} catch (error) {
  process.exitCode = ERROR;
  const message = String(error instanceof Error ? error.message : error).replace(/\s+/g, ' ');
  console.log(`::error title=forecall::${message}`);
  if (process.env.GITHUB_STEP_SUMMARY) summarise(`## Forecall\n\n> **error:** ${message}\n`);
}
