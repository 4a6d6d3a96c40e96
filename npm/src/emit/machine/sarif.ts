// The core's logs as one run, since code scanning takes only one from a tool.

import type { ServerResult } from '../../discovery/batch.js';
import type { BatchSummary } from '../../discovery/outcome.js';
import type { Lang } from '../../generated/core.js';
import { describeError, describeFailure } from '../../locales/errors.js';
import { STRINGS } from '../../locales/index.js';
import { escapeText } from '../../text/escape.js';

/** Code scanning refuses a run with more. */
const MAX_RESULTS = 25_000;
const LEVELS = ['error', 'warning', 'note'];

interface Notification {
  level: string;
  message: { text: string };
}

interface Run {
  tool: { driver: { rules: { id: string; properties: { 'security-severity'?: string } }[] } };
  results: { ruleId: string; level: string }[];
  invocations?: [{ toolConfigurationNotifications: Notification[] }];
  properties?: { omittedResults: number };
}

export function toSweepSarif({ serverResults, across, errors, verdict }: BatchSummary, lang: Lang) {
  const log: { runs: [Run] } = JSON.parse(across.sarif ?? '');
  const [base] = log.runs;
  const runs = [base, ...serverResults.flatMap(runsOf)];

  // A rule has the severity of its worst alert.
  const rank = ({ properties }: Run['tool']['driver']['rules'][number]) =>
    Number(properties['security-severity'] ?? 0);
  const ranked = runs.flatMap(({ tool }) => tool.driver.rules).sort((a, b) => rank(a) - rank(b));
  const rules = [...new Map(ranked.map((rule) => [rule.id, rule])).values()];
  const all = runs
    .flatMap(({ results }) => results)
    .sort((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level));
  const results = all
    .slice(0, MAX_RESULTS)
    .map((result) => ({ ...result, ruleIndex: rules.findIndex(({ id }) => id === result.ruleId) }));
  const omittedResults = runs.reduce(
    (sum, run) => sum + (run.properties?.omittedResults ?? 0),
    all.length - results.length,
  );

  const notifications = [
    ...errors.map((error) => notification('error', describeError(error, lang))),
    ...serverResults.flatMap((visit) => notificationsOf(visit, lang)),
  ];
  const onSettings = runs.flatMap(settingsNotifications);
  const run = {
    ...base,
    tool: { driver: { ...base.tool.driver, rules } },
    invocations: [
      {
        executionSuccessful: verdict !== 'unchecked',
        toolExecutionNotifications: notifications,
        toolConfigurationNotifications: onSettings.length > 0 ? onSettings : undefined,
      },
    ],
    properties: omittedResults > 0 ? { omittedResults } : undefined,
    results,
  };
  return { ...log, runs: [run] };
}

/** Each result and note says which server it is about, which its file, named by a hash, does not. */
function runsOf({ server, result }: ServerResult): Run[] {
  const runs: Run[] = result?.ok && result.sarif ? JSON.parse(result.sarif).runs : [];
  const properties = { server: server.label };
  const labelled = ({ level, message }: Notification) => ({
    level,
    message: { text: `${sarifText(server.label)}: ${message.text}` },
  });
  return runs.map((run) => ({
    ...run,
    invocations: [{ toolConfigurationNotifications: settingsNotifications(run).map(labelled) }],
    results: run.results.map((found) => ({ ...found, properties })),
  }));
}

function settingsNotifications(run: Run): Notification[] {
  return run.invocations?.[0].toolConfigurationNotifications ?? [];
}

function notificationsOf({ server: { label, skip }, result }: ServerResult, lang: Lang) {
  const labels = STRINGS[lang].servers;
  if (skip)
    return [notification('note', `${label}: ${labels.standing.skipped} (${labels.state[skip]})`)];
  if (result?.ok === false)
    return [notification('error', `${label}: ${describeFailure(result, lang).message}`)];
  return result?.report.status === 'missing'
    ? [notification('error', `${label}: ${labels.status.missing}`)]
    : [];
}

function notification(level: 'error' | 'note', text: string): Notification {
  return { level, message: { text: sarifText(text) } };
}

/** In SARIF's text, brackets make a link and braces a placeholder. */
function sarifText(text: string): string {
  return escapeText(text)
    .replace(/[\\[\]]/g, '\\$&')
    .replace(/[{}]/g, '$&$&');
}
