// `check`, `baseline` and `approve`. None of them prints.
import type { PinOptions } from '../generated/core.js';
import { core } from '../wasm/core.js';
import type { Context } from './context.js';
import { fileFailure, type Result, storeFailure } from './errors.js';
import { type FetchedTarget, fetchTarget, type TargetRequest } from './fetch.js';
import { findPending } from './identity.js';
import { type Consent, type DecisionResult, decideAndReport, type Job } from './result.js';
import { readStored } from './store.js';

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

/** Pins what the last check saw, without asking the server again. The label may be a server id. */
export async function approvePending(
  context: Context,
  request: ApproveRequest,
): Promise<Result<DecisionResult>> {
  const { store, lang } = context;
  const { label, acceptFindings, tools, expect, yes, confirm } = request;
  const { id, shownLabel } = (await findPending(store, label, lang)) ?? {};
  const input = id && (await readStored(store.pendingFile(id), lang));
  if (!input) return storeFailure({ code: 'nothing_pending', label, directory: store.directory });

  const name = store.pendingFile(id);
  if (!input.ok) return fileFailure(input.error, name);
  const identity = core().readPending(input.text, id, lang);
  if (!identity.ok) return fileFailure(identity.error, name);

  const listing = { text: input.text, name, warnings: [] };
  return decideAndReport(
    context,
    { identity: { ...identity, shownLabel }, listing },
    {
      decide: (text, options) =>
        core().approve(text, { ...options, acceptFindings, tools, expect }),
      yes,
      confirm,
    },
  );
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
