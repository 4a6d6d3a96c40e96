// `check`, `baseline` and `approve`. None of them prints.
import type { PinOptions } from '../generated/core.js';
import { core } from '../wasm/core.js';
import type { Context } from './context.js';
import { fileFailure, type Result, storeFailure } from './errors.js';
import { findPending } from './identity.js';
import { type Observation, observe, type TargetRequest } from './observe.js';
import { type Consent, type Job, type Settled, settle, verdictOf } from './settle.js';
import { readStored } from './store.js';

type Approval = Consent & Pick<PinOptions, 'acceptFindings'>;

export type CheckRequest = TargetRequest & Pick<PinOptions, 'autoBaseline' | 'failOn'>;
export type BaselineRequest = TargetRequest & Approval;
export type ApproveRequest = Approval & Pick<PinOptions, 'label' | 'tools' | 'expect'>;

/** Compares a target with its baseline, which it never changes. It may make a first one. */
export async function checkTarget(
  context: Context,
  request: CheckRequest,
): Promise<Result<Settled>> {
  const seen = await observe(context, request);
  return seen.ok ? checkSeen(context, seen, request) : seen;
}

export function checkSeen(
  context: Context,
  seen: Observation,
  { autoBaseline, failOn, sarif }: Omit<CheckRequest, 'target'>,
): Promise<Result<Settled>> {
  return settleEachEra(context, seen, {
    decide: (text, options) => core().check(text, { ...options, autoBaseline, failOn }),
    sarif,
  });
}

/** Pins what a target lists now. */
export async function baselineTarget(
  context: Context,
  request: BaselineRequest,
): Promise<Result<Settled>> {
  const seen = await observe(context, request);
  return seen.ok ? baselineSeen(context, seen, request) : seen;
}

export function baselineSeen(
  context: Context,
  seen: Observation,
  { acceptFindings, yes, confirm, sarif }: Omit<BaselineRequest, 'target'>,
): Promise<Result<Settled>> {
  return settleEachEra(context, seen, {
    decide: (text, options) => core().baseline(text, { ...options, acceptFindings }),
    yes,
    confirm,
    sarif,
  });
}

/** Pins what the last check saw, without asking the server again. The label may be a server id. */
export async function approvePending(
  context: Context,
  request: ApproveRequest,
): Promise<Result<Settled>> {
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
  return settle(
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

/** The result for the first era that does not pass or, if all do, for the first with news. */
async function settleEachEra(
  context: Context,
  seen: Observation,
  job: Job,
): Promise<Result<Settled>> {
  let shown = await settle(context, seen, job);
  for (const listing of seen.otherEras) {
    if (!shown.ok || verdictOf(shown) !== 'passed') break;
    const next = await settle(context, { identity: seen.identity, listing }, job);
    if (!next.ok || verdictOf(next) !== 'passed' || (hasNews(next) && !hasNews(shown)))
      shown = next;
  }
  return shown;
}

function hasNews({ report }: Settled): boolean {
  return (
    report.status !== 'unchanged' ||
    report.catalogFindings.length > 0 ||
    report.appliedSettings !== undefined
  );
}
