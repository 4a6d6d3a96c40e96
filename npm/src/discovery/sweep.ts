// Goes through many servers, a few at a time. It prints nothing.
import pLimit from 'p-limit';
import type { Context, ContextFlags } from '../baseline/context.js';
import { fileFailure, type Result } from '../baseline/errors.js';
import { type Observation, observe, type TargetRequest } from '../baseline/observe.js';
import type { Settled } from '../baseline/settle.js';
import { repositoryPath } from '../files/repository-path.js';
import type { CrossOptions, CrossReport } from '../generated/core.js';
import { core } from '../wasm/core.js';
import { contextFor } from './configured.js';
import type { Server } from './roster.js';
import { namedAs } from './unwrap.js';

/** Each may be a package manager that is installing something. */
const AT_ONCE = 4;

/** What came of one server: nothing, if it was skipped. */
export interface Visit {
  server: Server;
  result?: Result<Settled>;
  /** What it listed. */
  text?: string;
}

export type Seen = { server: Server; seen?: Result<Observation & { context: Context }> };

/** Lists the tools of every server that is not skipped. One that fails stops no other. */
export function observeAll(
  servers: Server[],
  flags: ContextFlags,
  request: Pick<TargetRequest, 'protocol' | 'timeout' | 'signal'>,
  onProgress: (done: number, waitingFor: string[]) => void,
): Promise<Seen[]> {
  const running = new Set<Server>();
  let done = 0;
  const report = () =>
    onProgress(
      done,
      [...running].map(({ label }) => label),
    );
  return pLimit(AT_ONCE).map(servers, async (server) => {
    if (server.skip) return { server };
    running.add(server);
    report();
    const seen = await observeOne(server, flags, request);
    running.delete(server);
    done++;
    report();
    return { server, seen };
  });
}

async function observeOne(
  { label, reached }: Server,
  flags: ContextFlags,
  request: Omit<TargetRequest, 'target'>,
): Promise<Seen['seen']> {
  if (!reached.ok) return { ...reached, kind: 'server' };
  const opened = await contextFor(flags, reached.guard);
  if (!opened.ok) return opened;
  const seen = await observe(opened.context, { ...request, ...namedAs(label, reached) });
  return seen.ok ? { ...seen, context: opened.context } : seen;
}

/** One after the other, since `job` may ask the user. */
export async function settleAll(
  all: Seen[],
  job: (context: Context, seen: Observation) => Promise<Result<Settled>>,
): Promise<Visit[]> {
  const visits: Visit[] = [];
  for (const { server, seen } of all) {
    if (!seen?.ok) {
      visits.push({ server, result: seen });
      continue;
    }
    const result = await job(seen.context, seen);
    visits.push({
      server,
      result,
      text: result.ok ? seen.listing.text : undefined,
    });
  }
  return visits;
}

export interface Sweep {
  visits: (Visit & { tokens?: number })[];
  across: CrossReport;
}

/** Has the core compare the lists with each other. */
export function crossCheck(visits: Visit[], options: CrossOptions): Result<Sweep> {
  const listed = visits.filter(({ text }) => text !== undefined);
  const lists = listed.map(({ server: { label, entries }, text = '' }) => ({
    label,
    file: repositoryPath(entries[0].file),
    text,
  }));
  const across = core().crossCheck(lists, options);
  if (!across.ok) return fileFailure(across.error, '<dump>');
  const withTokens = (visit: Visit) => ({ ...visit, tokens: across.tokens[listed.indexOf(visit)] });
  return { ok: true, visits: visits.map(withTokens), across };
}
