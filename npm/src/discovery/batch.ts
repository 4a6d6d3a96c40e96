// Runs a workflow on many servers, a few at a time. It prints nothing.
import pLimit from 'p-limit';
import type { Context, ContextFlags } from '../baseline/context.js';
import { fileFailure, type Result, storeFailure } from '../baseline/errors.js';
import { type FetchedTarget, fetchTarget, type TargetRequest } from '../baseline/fetch.js';
import type { DecisionResult } from '../baseline/result.js';
import { repositoryPath } from '../files/repository-path.js';
import type { CrossOptions, CrossReport, ServerStatus } from '../generated/core.js';
import { core } from '../wasm/core.js';
import { contextFor } from './configured.js';
import { readPinState } from './pin-state.js';
import type { ConfiguredServer } from './servers.js';
import { namedTarget } from './unwrap.js';

/** Kept low, since each command may be a package manager that installs something. */
const MAX_CONCURRENT = 4;

/** `result` is absent if the server was skipped. */
export interface ServerResult {
  server: ConfiguredServer;
  result?: Result<DecisionResult>;
  /** Its tool list. */
  text?: string;
}

export type FetchedServer = {
  server: ConfiguredServer;
  seen?: Result<FetchedTarget & { context: Context }>;
};

/** Lists the tools of every server that is not skipped. One that fails stops no other. */
export function fetchAll(
  servers: ConfiguredServer[],
  flags: ContextFlags,
  request: Pick<TargetRequest, 'protocol' | 'timeout' | 'listWait' | 'signal'>,
  onProgress: (done: number, waitingFor: string[]) => void,
): Promise<FetchedServer[]> {
  const running = new Set<ConfiguredServer>();
  let done = 0;
  const report = () =>
    onProgress(
      done,
      [...running].map(({ label }) => label),
    );
  return pLimit(MAX_CONCURRENT).map(servers, async (server) => {
    if (server.skip === 'settings') return { server, seen: await pendingFailure(server, flags) };
    if (server.skip) return { server };
    running.add(server);
    report();
    const seen = await fetchOne(server, flags, request);
    running.delete(server);
    done++;
    report();
    return { server, seen };
  });
}

/** A server that is not started still fails on a change that its guard has seen. */
async function pendingFailure(server: ConfiguredServer, flags: ContextFlags) {
  const { state, failure } = await readPinState(server, flags);
  return state === 'pending'
    ? storeFailure({ code: 'awaits_approval', label: server.label })
    : failure;
}

async function fetchOne(
  { label, resolved }: ConfiguredServer,
  flags: ContextFlags,
  request: Omit<TargetRequest, 'target'>,
): Promise<FetchedServer['seen']> {
  if (!resolved.ok) return { ...resolved, kind: 'server' };
  const opened = await contextFor(flags, resolved.guard);
  if (!opened.ok) return opened;
  const seen = await fetchTarget(opened.context, { ...request, ...namedTarget(label, resolved) });
  return seen.ok ? { ...seen, context: opened.context } : seen;
}

/** One after the other, since `job` may ask the user. */
export async function decideAll(
  all: FetchedServer[],
  job: (context: Context, seen: FetchedTarget) => Promise<Result<DecisionResult>>,
): Promise<ServerResult[]> {
  const serverResults: ServerResult[] = [];
  for (const { server, seen } of all) {
    if (!seen?.ok) {
      serverResults.push({ server, result: seen });
      continue;
    }
    const result = await job(seen.context, seen);
    serverResults.push({
      server,
      result,
      text: result.ok ? seen.listing.text : undefined,
    });
  }
  return serverResults;
}

export interface BatchResult {
  serverResults: (ServerResult & { tokens?: number })[];
  across: CrossReport;
}

export function serverStatus({ result }: ServerResult): ServerStatus {
  if (!result) return 'skipped';
  if (result.ok) return result.run.verdict;
  return result.error.code === 'awaits_approval' ? 'failed' : 'unchecked';
}

/** Has the core compare the lists with each other, and give the verdict on all servers. */
export function crossCheck(
  serverResults: ServerResult[],
  options: CrossOptions,
): Result<BatchResult> {
  const listed = serverResults.filter(({ text }) => text !== undefined);
  const lists = listed.map(({ server: { label, entries }, text = '' }) => ({
    label,
    file: repositoryPath(entries[0].file),
    text,
  }));
  const across = core().crossCheck(lists, {
    ...options,
    statuses: serverResults.map(serverStatus),
  });
  if (!across.ok) return fileFailure(across.error, '<dump>');
  const withTokens = (entry: ServerResult) => ({
    ...entry,
    tokens: across.tokens[listed.indexOf(entry)],
  });
  return { ok: true, serverResults: serverResults.map(withTokens), across };
}
