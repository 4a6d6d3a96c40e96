// `check`, `baseline` and `approve`. None of them prints.
import type { PinOptions } from '../generated/core.js';
import { core } from '../wasm/core.js';
import type { Context } from './context.js';
import { type Result, storeFailure } from './errors.js';
import { type FetchedTarget, fetchTarget, type TargetRequest } from './fetch.js';
import { findPending, openPending } from './pending.js';
import { type Consent, type DecisionResult, decideAndReport, type Job } from './result.js';

type Approval = Consent & Pick<PinOptions, 'acceptFindings'>;

export type CheckRequest = TargetRequest & Pick<PinOptions, 'autoBaseline' | 'failOn'>;
export type BaselineRequest = TargetRequest & Approval;
export type ApproveRequest = Approval & Pick<PinOptions, 'label' | 'tools' | 'expect'>;

/** Compares a target with its baseline, which it never changes. A new server is pinned. */
export async function checkTarget(
  context: Context,
  request: CheckRequest,
): Promise<Result<DecisionResult>> {
  const seen = await fetchTarget(context, request);
  return seen.ok ? checkFetched(context, seen, request) : seen;
}

export function checkFetched(
  context: Context,
  seen: FetchedTarget,
  { autoBaseline, failOn }: Omit<CheckRequest, 'target'>,
): Promise<Result<DecisionResult>> {
  return decideEachEra(context, seen, {
    decide: (text, options) => core().check(text, { ...options, autoBaseline, failOn }),
  });
}

/** Pins what a target lists now. */
export async function baselineTarget(
  context: Context,
  request: BaselineRequest,
): Promise<Result<DecisionResult>> {
  const seen = await fetchTarget(context, request);
  return seen.ok ? baselineFetched(context, seen, request) : seen;
}

export function baselineFetched(
  context: Context,
  seen: FetchedTarget,
  { acceptFindings, yes, confirm }: Omit<BaselineRequest, 'target'>,
): Promise<Result<DecisionResult>> {
  return decideEachEra(context, seen, {
    decide: (text, options) => core().baseline(text, { ...options, acceptFindings }),
    yes,
    confirm,
  });
}

/**
 * Pins the pending list with the digest `expect`, or else the newest, without asking the server
 * again. The label may be a server id.
 */
export async function approvePending(
  context: Context,
  request: ApproveRequest,
): Promise<Result<DecisionResult>> {
  const { store, lang } = context;
  const { label, acceptFindings, tools, expect, yes, confirm } = request;
  const { id, shownLabel } = (await findPending(store, label, lang)) ?? {};
  const lists = id ? await openPending(store, id, lang) : [];
  const expected = lists.filter((list) => list.ok && list.identity.digest === expect);
  // Several variants may have shown the expected list. If none did, the core refuses the newest.
  let first: Result<DecisionResult> | undefined;
  for (const list of expected.length > 0 ? expected : lists.slice(0, 1)) {
    if (!list.ok) return list;
    const { file, text, identity } = list;
    const listing = { text, name: file, warnings: [] };
    const result = await decideAndReport(
      context,
      { identity: { ...identity, shownLabel }, listing },
      {
        decide: (text, options) =>
          core().approve(text, { ...options, acceptFindings, tools, expect }),
        yes,
        confirm,
      },
    );
    if (!result.ok || result.run.verdict !== 'passed') return result;
    first ??= result;
  }
  return first ?? storeFailure({ code: 'nothing_pending', label, directory: store.directory });
}

/** The result of the first era that fails. If all pass, the first that has something to report. */
async function decideEachEra(
  context: Context,
  seen: FetchedTarget,
  job: Job,
): Promise<Result<DecisionResult>> {
  let shown = await decideAndReport(context, seen, job);
  for (const listing of seen.otherEras) {
    if (!shown.ok || shown.run.verdict !== 'passed') break;
    const next = await decideAndReport(context, { identity: seen.identity, listing }, job);
    if (!next.ok || next.run.verdict !== 'passed' || (hasDetails(next) && !hasDetails(shown)))
      shown = next;
  }
  return shown;
}

function hasDetails({ report }: DecisionResult): boolean {
  return (
    report.status !== 'unchanged' ||
    report.catalogFindings.length > 0 ||
    report.appliedSettings !== undefined
  );
}
